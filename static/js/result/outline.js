// A game's winning chances as a line in a box, for the result and for its picture.

/** @typedef {[number, number]} Point */

/**
 * @param {[number, number][]} chances Log indices, with the chance after each.
 * @param {number | undefined} place The replay's place of the turning moment.
 * @param {{x: number, y: number, width: number, height: number}} box
 * @returns {{points: Point[], marked: Point | undefined}}
 */
export function outline(chances, place, { x, y, width, height }) {
  const last = Math.max(1, chances.length - 1);
  const points = chances.map(
    ([, chance], index) =>
      /** @type {Point} */ ([x + (width * index) / last, y + height * (1 - chance)]),
  );
  return { points, marked: points[chances.findIndex(([at]) => at + 1 === place)] };
}
