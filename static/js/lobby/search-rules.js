// What a page does about the player's search.

/**
 * @typedef {object} Search
 * @property {"searching" | "asked" | "accepted" | "seated"} status
 * @property {string} title
 * @property {string} terms
 * @property {string} page The path of the search's own page.
 * @property {Record<string, string | number>} wish
 * @property {number} waited
 * @property {string} call
 * @property {number} [left] The seconds in which to answer.
 * @property {boolean} [from_guest]
 * @property {string} [table]
 */

/**
 * @typedef {object} Place
 * @property {string} path
 * @property {boolean} inView
 * @property {number} idleSeconds Since the last touch or key.
 * @property {number} sinceYes Seconds since the player said yes on this page.
 */

const IDLE_SECONDS = 300;
const YES_HOLDS_SECONDS = 30;

/**
 * A player who is watching the search has said yes by that. So has one who said it a moment ago,
 * to a company that fell apart. An unranked game is not what they asked for, so it is always asked.
 * @param {Search} search
 * @param {Place} place
 */
export function acceptsUnasked(search, place) {
  const watches = place.path === search.page && place.idleSeconds < IDLE_SECONDS;
  const isWilling = watches || place.sinceYes < YES_HOLDS_SECONDS;
  return search.status === "asked" && !search.from_guest && place.inView && isWilling;
}

/**
 * Of several tabs, the one in view and the one that answered go to the table.
 * @param {Search} search
 * @param {Place} place
 * @param {string} answered the call that this page accepted
 */
export const goesToTable = (search, place, answered) =>
  search.status === "seated" &&
  place.path !== search.table &&
  (place.inView || answered === search.call);

/** @param {number} seconds */
export function minutesAndSeconds(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
