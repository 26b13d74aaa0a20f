// What a page does when a tournament game waits for its player.

/**
 * @typedef {object} Call
 * @property {string} table
 * @property {string} name
 * @property {number} round
 * @property {boolean} has_come Whether the player has opened the table yet.
 * @property {string[]} live_games The player's tables that would not wait for them.
 */

/**
 * A page goes to the table by itself only once, and never from another live game or from a text
 * that is being typed. Otherwise it offers the way.
 * @param {Call | null} call
 * @param {{path: string, inView: boolean, isTyping: boolean}} place
 * @returns {"go" | "offer" | "nothing"}
 */
export function answerTo(call, { path, inView, isTyping }) {
  if (!call || call.table === path) return "nothing";
  const isBusy = isTyping || call.live_games.includes(path);
  return call.has_come || isBusy || !inView ? "offer" : "go";
}
