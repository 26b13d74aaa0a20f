// A game's winning chances as a line in a box, for the result and for its picture.

/** @typedef {[number, number]} Point */

/**
 * @param {[number, number][]} chances Log indices, with the chance after each.
 * @param {number | undefined} place The replay's place of the turning moment.
 * @param {{x: number, y: number, width: number, height: number}} box
 * @returns {{points: Point[], marked: Point | undefined}}
 */
export function outline(chances, place, { x, y, width, height }) {
  // What bots played once the player was out would be a long flat tail.
  const end = chances.findLastIndex(([, chance]) => chance !== chances.at(-1)?.[1]) + 1;
  const shown = end ? chances.slice(0, end + 1) : chances;
  const last = Math.max(1, shown.length - 1);
  const top = Math.max(0.5, ...shown.map(([, chance]) => chance));
  const points = shown.map(
    ([, chance], index) =>
      /** @type {Point} */ ([x + (width * index) / last, y + height * (1 - chance / top)]),
  );
  return { points, marked: points[shown.findIndex(([at]) => at + 1 === place)] };
}
