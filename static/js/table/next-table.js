// In a slow game, the way from a move to the next table that waits for this player.

/** @typedef {{id: string, my_turn: boolean}} OwnTable */
/** @typedef {{path: string, count: number}} NextTable */

/**
 * @param {OwnTable[]} tables The player's, the most urgent first.
 * @param {string} here
 * @returns {NextTable | null}
 */
export function nextTable(tables, here) {
  const waiting = tables.filter(({ id, my_turn: mine }) => mine && id !== here);
  return waiting.length ? { path: `/t/${waiting[0].id}/`, count: waiting.length } : null;
}
