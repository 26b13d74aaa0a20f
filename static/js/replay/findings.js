// What a review holds, and how the page reads it. A place is a frame of the replay: place `n` is
// the position after `n` entries of the log, so the move at log index `at` is seen at `at + 1`.

/**
 * @typedef {object} Move
 * @property {number} at
 * @property {string} move
 * @property {string} best
 * @property {number} cost
 * @property {string} grade
 * @property {string} [move_text]
 * @property {string} [move_notation]
 * @property {string} [best_text]
 * @property {string} [best_notation]
 * @property {string} [reason]
 * @property {string[]} [legal]
 */

/**
 * @typedef {object} Review
 * @property {number} seat
 * @property {boolean} own
 * @property {number | null} accuracy
 * @property {{title: string}} judge
 * @property {Move[]} moves
 * @property {string} [sentence] What decided a game that was played here.
 * @property {{place: number, title: string, text: string} | null} [moment] Where it turned.
 * @property {[number, number][]} chances
 * @property {Record<"start" | "result" | "luck" | "skill" | "rivals", number> | null} split
 */

/** @type {Record<string, string>} */
export const SIGNS = { blunder: "??", mistake: "?", inaccuracy: "?!" };
const HIGHLIGHTS = 3;

/** @param {Move} move */
export const isMistake = (move) => move.grade in SIGNS;

/** @param {Move} move */
export const placeOf = (move) => move.at + 1;

/** @type {(review: Review, place: number) => Move | undefined} */
export const moveAt = (review, place) => review.moves.find((move) => placeOf(move) === place);

/** @type {(review: Review, place: number) => Move | undefined} */
export const mistakeAfter = (review, place) =>
  review.moves.find((move) => isMistake(move) && placeOf(move) > place);

/**
 * The costliest mistakes, in the order of play.
 * @param {Review} review
 */
export const highlights = (review) =>
  review.moves
    .filter(isMistake)
    .sort((one, other) => other.cost - one.cost)
    .slice(0, HIGHLIGHTS)
    .sort((one, other) => one.at - other.at);

/**
 * The chance at every place up to `last`. Where the judge gave none, the one before stands.
 * @type {(review: Review, last: number) => number[]}
 */
export function chancesByPlace({ chances, split }, last) {
  const known = new Map(chances.map(([at, chance]) => [at + 1, chance]));
  const series = [split?.start ?? 0.5];
  for (let place = 1; place <= last; place++) series.push(known.get(place) ?? series[place - 1]);
  return series;
}

/**
 * The place under a finger, `x` pixels into a chart. It is a marked one if that is within `reach`.
 * @type {(x: number, width: number, last: number, marked?: number[], reach?: number) => number}
 */
export function placeUnder(x, width, last, marked = [], reach = 0) {
  const distance = (/** @type {number} */ place) => Math.abs((place / last) * width - x);
  const near = marked.filter((place) => distance(place) <= reach);
  const [nearest] = near.sort((one, other) => distance(one) - distance(other));
  return nearest ?? Math.max(0, Math.min(last, Math.round((x / width) * last)));
}

/**
 * A share in per cent, with a decimal where a whole number would hide it.
 * @type {(share: number, language: string) => string}
 */
export function percent(share, language) {
  const maximumFractionDigits = share < 0.03 ? 1 : 0;
  return `${(100 * share).toLocaleString(language, { maximumFractionDigits })}%`;
}

/** @param {number} share */
export function signedPoints(share) {
  const points = Math.round(100 * share);
  return points ? `${points > 0 ? "+" : "−"}${Math.abs(points)}` : "0";
}
