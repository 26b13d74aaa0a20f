// Invitations as the waiting room and the result show them.
import { gettext } from "../i18n.js";

/** @typedef {import("./frame.js").Frame} Frame */
/**
 * @typedef {object} Line
 * @property {number} [seat] A player who will not come has none.
 * @property {Frame["players"][number]} [player]
 * @property {Frame["invited"][number]} [invited]
 * @property {string} [note]
 */

/**
 * Every seat with whoever holds it or is awaited for it, and then those who will not come.
 * @param {Frame} frame
 * @returns {Line[]}
 */
export function roomLines({ seats, players, invited: all }) {
  /** @type {Record<string, string>} */
  const refusals = { declined: gettext("will not come"), expired: gettext("gave no answer") };
  const awaited = all.filter(({ answer }) => answer === "open");
  const atSeats = Array.from({ length: seats }, (_, seat) => {
    const player = players.find((other) => other.seat === seat);
    const invited = player ? undefined : awaited.shift();
    return invited ? { seat, invited, note: gettext("the seat is kept") } : { seat, player };
  });
  const absent = all.filter(({ answer }) => answer in refusals);
  return [...atSeats, ...absent.map((invited) => ({ invited, note: refusals[invited.answer] }))];
}

/**
 * Why a table closed before its game began.
 * @param {Frame} frame
 */
export function closingWords({ invited }) {
  const answers = invited.map(({ answer }) => answer);
  if (answers.includes("expired")) return gettext("The challenge has expired.");
  if (answers.includes("declined")) return gettext("The challenge is declined.");
  return gettext("The table was closed before the game began.");
}

/**
 * The page on which a player challenges this game's rivals again, if any has a name to go by.
 * @param {Frame} frame
 */
export function challengePath({ seat, players }) {
  const rivals = players.filter((player) => player.profile && player.seat !== seat);
  if (seat === null || !rivals.length) return null;
  return `/challenge/?${new URLSearchParams(rivals.map(({ name }) => ["to", name]))}`;
}
