// What a page does about the player's search.

/**
 * @typedef {object} Request
 * @property {string[]} games
 * @property {string} preset
 * @property {number} seats
 * @property {string} clock
 * @property {boolean} ranked_only
 */

/**
 * @typedef {object} Search
 * @property {"searching" | "asked" | "accepted" | "seated"} status
 * @property {string} title
 * @property {string} terms
 * @property {string} page The path of the search's own page.
 * @property {Request} request
 * @property {number} waited
 * @property {number | null} bots_after The wait after which bots are offered.
 * @property {string} call The id of the question.
 * @property {number} [left] The seconds in which to answer.
 * @property {boolean} [ranked]
 * @property {boolean} [needs_tap] The table is not what the player must expect.
 * @property {string} [table]
 */

/**
 * @typedef {object} Place
 * @property {string} path
 * @property {boolean} watchesSearch It is the search's page, or the one where the search began.
 * @property {boolean} inView
 * @property {number} idleSeconds Since the last touch or key.
 * @property {number} sinceYes Seconds since the player said yes on this page.
 */

const IDLE_SECONDS = 300;
const YES_HOLDS_SECONDS = 30;

/**
 * @param {FormData} form
 * @returns {Request}
 */
export const requestOf = (form) => ({
  games: form.getAll("games").map(String),
  preset: String(form.get("preset") ?? ""),
  seats: Number(form.get("seats")),
  clock: String(form.get("clock") ?? ""),
  ranked_only: form.has("ranked_only"),
});

/**
 * A player who is watching the search has said yes by that. So has one who said it a moment ago,
 * to a table that did not come off.
 * @param {Search} search
 * @param {Place} place
 */
export function acceptsUnasked(search, place) {
  const watches = place.watchesSearch && place.idleSeconds < IDLE_SECONDS;
  const isWilling = watches || place.sinceYes < YES_HOLDS_SECONDS;
  return search.status === "asked" && !search.needs_tap && place.inView && isWilling;
}

/**
 * @param {Search} search
 * @param {number} secondsSinceHeard
 */
export const offersBots = (search, secondsSinceHeard) =>
  search.status === "searching" &&
  search.bots_after !== null &&
  search.waited + secondsSinceHeard >= search.bots_after;

/**
 * Of several tabs, the one in view and the one that answered go to the table.
 * @param {Search} search
 * @param {Place} place
 * @param {string} answered the question that this page accepted
 */
export const goesToTable = (search, place, answered) =>
  search.status === "seated" &&
  place.path !== search.table &&
  (place.inView || answered === search.call);

/**
 * Minutes and seconds, after the hours if there are any.
 * @param {number} seconds
 */
export function asClock(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  const parts = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
  return parts
    .slice(parts[0] ? 0 : 1)
    .map((part, index) => String(part).padStart(index ? 2 : 1, "0"))
    .join(":");
}
