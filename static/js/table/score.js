// The running score of a series of rematches.

/** @typedef {import("./frame.js").Frame} Frame */

/**
 * Whether a game with a result was played before this one.
 * @param {Frame} frame
 */
export function isSeries({ players, places, draws, seats }) {
  const drawn = places?.every((place) => place === 1) ?? false;
  const wonNow = (/** @type {number} */ seat) => Number(!drawn && places?.[seat] === 1);
  const wonBefore = players.some(({ seat, wins }) => wins > wonNow(seat));
  return seats > 1 && (wonBefore || draws > Number(drawn));
}

/**
 * The players as the score lists them: the viewer, or the first person at one device, leads.
 * @param {Frame} frame
 */
export function scoreOrder({ players, seat, one_device: shared }) {
  const first = players.findIndex((player) => (shared ? player.owner : player.seat === seat));
  return [...players.slice(Math.max(0, first)), ...players.slice(0, Math.max(0, first))];
}
