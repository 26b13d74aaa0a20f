// Frames for Kon's board where no table stands behind it.

/**
 * @typedef {object} Step
 * @property {import("../../games/kon/rules.js").View} view
 * @property {string[]} [legal]
 * @property {object[]} [events]
 * @property {string} [asks] The move that the lesson waits for, or "ready" between rounds.
 * @property {string} [words]
 */

/** @type {(step: Step, players: object[], length: number) => object} */
export const frameOf = ({ view, legal = [], events = [] }, players, length) => ({
  view,
  legal,
  events,
  players,
  length,
  status: "playing",
  seat: view.seat,
  seats: players.length,
  turn: view.turn === null ? [] : [view.turn],
  can: view.summary ? ["ready"] : [],
  hints: true,
  clock: null,
});

/**
 * Where a lesson goes on from what was stored: at the next step that waits, or else at the start.
 * @type {(steps: Step[], stored: string | null) => number}
 */
export const resumeAt = (steps, stored) =>
  Math.max(
    0,
    steps.findIndex(({ asks }, index) => asks && index >= Number(stored)),
  );

/**
 * What to tap for a move, as selectors. The first that is on the board is next.
 * @param {string} move
 */
export function thingsToTap(move) {
  const [verb, card] = move.split(" ");
  return card ? [`[data-move="${move}"]`, `.hand [data-card="${card}"]`] : [`[data-do="${verb}"]`];
}
