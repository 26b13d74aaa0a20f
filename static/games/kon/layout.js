// Where things stand on the ground. Heights are in pixels above it.
import { faceOf, pointsOf, TARGET } from "./rules.js";

/**
 * @typedef {object} Scale
 * @property {number} column The width of one seat.
 * @property {number} unit The height of one point.
 * @property {number} line The height of 21.
 * @property {number} sky The room above the line.
 * @property {number} card The width of a card in a tower.
 * @property {number} figure The size of a sum's digits.
 * @property {number} caption The size of the word that goes with a sum.
 */

/** @import {Preview} from "./rules.js" */

const CLEARANCE = 3;
const TOUCH = 46;

/** @type {(least: number, value: number, most: number) => number} */
export const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

/** @type {(column: number, height: number) => Scale} */
export function scaleFor(column, height) {
  const figure = Math.round(clamp(19, Math.min(height / 10, column * 0.42), 38));
  const caption = clamp(10, Math.floor(Math.min(column / 6.2, figure * 0.5)), 15);
  const sky = figure + caption + 3 * CLEARANCE;
  const unit = Math.max(1, height - sky) / TARGET;
  // With room to spare, an ace has the shape of a real card.
  const card = Math.round(Math.min(column * 0.84, Math.max(44, (11 * unit) / 1.4), 132));
  return { column, unit, line: unit * TARGET, sky, card, figure, caption };
}

/**
 * The room for hands that a replay shows face up. Most never need more, so the ground keeps still.
 * @type {(column: number, longest: number) => {width: number, rows: number}}
 */
export function openHands(column, longest) {
  const width = Math.floor(clamp(24, column / 4, 38));
  const inRow = Math.max(1, Math.floor(column / width));
  return { width, rows: longest && Math.ceil(Math.max(4, longest) / inRow) };
}

/**
 * The seats from left to right: in the order of play, with the viewer's in the middle.
 * @type {(seats: number, viewer: number | null) => number[]}
 */
export function seatOrder(seats, viewer) {
  const leftmost = viewer === null ? 0 : viewer - Math.floor((seats - 1) / 2) + seats;
  return Array.from({ length: seats }, (_, step) => (leftmost + step) % seats);
}

/**
 * A tower's cards from the bottom, in points. Each rollback sinks the whole tower into the ground,
 * so that its top is always at its sum.
 * @param {string[]} tower
 */
export function storeysOf(tower) {
  const sunk = tower.reduce((depth, card) => depth - Math.min(0, pointsOf(card)), 0);
  let top = 0 - sunk;
  const storeys = tower
    .filter((card) => pointsOf(card) > 0)
    .map((card) => {
      const points = pointsOf(card);
      top += points;
      return { card, points, bottom: top - points };
    });
  return { storeys, sunk };
}

/**
 * A label sits on its tower, or above the line if the line would cross it.
 * @type {(scale: Scale, top: number, height: number) => number}
 */
export function labelBottom({ line }, top, height) {
  const bottom = clamp(0, top, line) + CLEARANCE;
  return bottom + height + CLEARANCE > line ? line + CLEARANCE + 1 : bottom;
}

/**
 * The height of a tower's foot, which takes a rollback while the rest of the tower takes a six.
 * @param {Scale} scale
 */
export const footOf = ({ sky }) => Math.max(TOUCH, sky + CLEARANCE);

/**
 * Where a preview's label sits. One for a card that crosses the line hangs under that card.
 * @type {(scale: Scale, preview: Preview, shared: boolean) => number}
 */
export function offerBottom(scale, { action, before, sum }, shared) {
  if (action === "rollback") return CLEARANCE;
  const height = scale.sky - CLEARANCE - 1;
  const floor = shared ? footOf(scale) : CLEARANCE;
  if (sum > TARGET) return Math.max(floor, before * scale.unit - height - CLEARANCE);
  return labelBottom(scale, Math.max(floor, sum * scale.unit), height);
}

/**
 * A number from -1 to 1 that is the card's own, so that a crooked card stays as it was laid.
 * @param {string} card
 */
export function quirk(card) {
  const face = faceOf(card);
  return ((face.charCodeAt(0) * 7 + face.charCodeAt(1) * 13) % 11) / 5 - 1;
}

/**
 * How a fallen tower's cards lie: their width, and each one's centre and turn in degrees.
 * @type {(scale: Scale, tower: string[]) => {width: number, top: number, cards: {x: number, y: number, turn: number}[]}}
 */
export function heapOf(scale, tower) {
  const width = Math.min(scale.column * 0.56, scale.card * 0.66);
  const spread = Math.min(width * 0.5, Math.max(0, scale.column / 2 - width * 0.76));
  const rise = Math.min(0.2, 0.7 / tower.length) * width;
  const cards = tower.map((card, index) => {
    const side = index % 2 ? 1 : -1;
    const turn = side * (76 - (52 * index) / Math.max(1, tower.length - 1)) + quirk(card) * 7;
    return { x: side * spread * (1 - index / tower.length), y: width * 0.42 + index * rise, turn };
  });
  return { width, top: width * 1.25 + (tower.length - 1) * rise, cards };
}

/**
 * How far a tower sways, in degrees: not at all below 17, and most at 21.
 * @param {number} sum
 */
export const swayOf = (sum) => (sum < 17 ? 0 : 0.3 + (Math.min(sum, TARGET) - 17) * 0.25);
