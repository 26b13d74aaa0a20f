// A card as a storey of a tower: the site's card, drawn as tall as its points.
import { rankLetter } from "../../js/card-names.js";
import { INK, PIPS, pip } from "../../js/cards.js";
import { svg } from "../../js/dom.js";
import { isLargePrint, printed } from "../../js/looks/print.js";
import { clamp } from "./layout.js";
import { pointsOf } from "./rules.js";

/** @import {Scale} from "./layout.js" */

/** How much of a card is tucked behind the one below it. */
export const TUCK = 10;
const COURTS = "JQK";

/** @type {(card: string, width: number, height: number, row: number) => unknown} */
function picture([rank, suit], width, height, row) {
  const room = height - row;
  if (COURTS.includes(rank)) {
    // On a wide card the figure stands between the corners, and on a narrow one below them.
    const between = width >= row * 3.7;
    const top = between ? 2 : row;
    const size = between
      ? Math.min((width - row * 2.5) / 58, (height - top) / 42)
      : (width - 8) / 72;
    if (!between && room < size * 30) return null;
    const middle = between ? width / 2 + row * 0.24 : width / 2;
    const raised = between ? 0 : clamp(0, 44 - room / size, 14);
    const window = { x: middle - 29 * size, y: top, width: 58 * size, height: 76 * size };
    return svg(
      "svg",
      { ...window, viewBox: `21 ${36 + raised} 58 76` },
      svg("use", { href: `#court-${rank}` }),
    );
  }
  if (room < 8) return null;
  if (rank === "A" || isLargePrint())
    return pip(suit, width / 2, row + room * 0.45, Math.min(width, room) / 34);
  const [sides, middle] = /** @type {Record<string, number[][]>} */ (PIPS)[rank];
  const size = Math.min(width / 92, room / (sides.length * 27 + 4));
  const y = (/** @type {number} */ share) =>
    row + size * 13 + share * (room - size * 26 - Math.max(2, room * 0.08));
  return [
    sides.map((share) => [0.25, 0.75].map((x) => pip(suit, width * x, y(share), size))),
    middle.map((share) => pip(suit, width / 2, y(share), size)),
  ];
}

/** @type {(card: string, scale: Scale) => SVGElement} */
export const storey = (card, scale) => printed(() => draw(card, scale));

/** @type {(card: string, scale: Scale) => SVGElement} */
function draw(card, { card: width, unit }) {
  const points = pointsOf(card);
  const height = points * unit;
  const lettered = !/[\dT]/.test(card[0]);
  const usual = clamp(10, Math.min(2 * unit - 1, Math.max(17, width * 0.25)), 30);
  // In large print the top row takes all that the storey's own height and width allow.
  const largest = Math.min(height - 1, width * (lettered ? 0.4 : 0.5), 48);
  const row = isLargePrint() ? Math.max(usual, largest) : usual;
  const text = { y: row * 0.84, "font-size": row * 0.86, fill: "currentColor" };
  const pill = row * (points > 9 ? 0.92 : 0.72);
  return svg(
    "svg",
    {
      width,
      height: height + TUCK,
      "aria-hidden": true,
      color: /** @type {Record<string, string>} */ (INK)[card[1]],
    },
    svg("rect", {
      class: "paper",
      x: 0.5,
      y: 0.5,
      width: width - 1,
      height: height + 2 * TUCK,
      rx: Math.max(4, width * 0.075),
    }),
    picture(card, width, height, row),
    svg("text", { ...text, x: row * 0.18, "letter-spacing": -1 }, rankLetter(card)),
    pip(
      card[1],
      lettered ? row * 1.14 : width - row * 0.52,
      row * 0.55,
      row / (lettered ? 40 : 33),
    ),
    lettered && [
      svg("rect", {
        x: width - pill - row * 0.12,
        y: row * 0.18,
        width: pill,
        height: row * 0.72,
        rx: row * 0.36,
        fill: "#17624a",
      }),
      svg(
        "text",
        {
          x: width - pill / 2 - row * 0.12,
          y: row * 0.76,
          "font-size": row * 0.62,
          "text-anchor": "middle",
          fill: "#fff",
        },
        points,
      ),
    ],
  );
}
