// Playing cards, drawn as SVG. Their width is the CSS property --card.
import { rankLetter } from "./card-names.js";
import { svg } from "./dom.js";
import { isLargePrint, printed } from "./looks/print.js";

export { cardName, cardText, rankLetter } from "./card-names.js";

export const INK = { S: "#1d2026", C: "#1d2026", H: "#c0221a", D: "#c0221a" };
const SUITS = {
  S: "M0-10C3-5 9.5-2.5 9.5 2.6a4.7 4.7 0 0 1-8.3 3C1.4 7.6 2 9 3.5 10h-7C-2 9-1.4 7.6-1.2 5.6a4.7 4.7 0 0 1-8.3-3C-9.5-2.5-3-5 0-10z",
  H: "M0 10C-3 5-9.8 1.5-9.8-4A5.1 5.1 0 0 1 0-5.8 5.1 5.1 0 0 1 9.8-4C9.8 1.5 3 5 0 10z",
  D: "M0-10.5Q3.5-4.5 8.2 0 3.5 4.5 0 10.5-3.5 4.5-8.2 0-3.5-4.5 0-10.5z",
  C: "M-2.6-1.5A4.7 4.7 0 1 1 2.6-1.5 4.7 4.7 0 1 1 1.2 5C1.4 7.5 2 9 3.5 10h-7C-2 9-1.4 7.5-1.2 5A4.7 4.7 0 1 1-2.6-1.5z",
};
// Each layout lists the heights of the side columns' pips, then of the middle column's.
export const PIPS = {
  2: [[], [0, 1]], 3: [[], [0, 0.5, 1]], 4: [[0, 1], []], 5: [[0, 1], [0.5]], 6: [[0, 0.5, 1], []],
  7: [[0, 0.5, 1], [0.25]], 8: [[0, 0.5, 1], [0.25, 0.75]], 9: [[0, 1 / 3, 2 / 3, 1], [0.5]],
  T: [[0, 1 / 3, 2 / 3, 1], [1 / 6, 5 / 6]],
};
const GOLD = "#e0a92e";
const SKIN = "#f7d9b5";
const FACE = `<ellipse cx="50" cy="73" rx="11" ry="13" fill="${SKIN}"/><path d="M44.5 71h2.5M53 71h2.5" stroke="#33261c" stroke-width="2" stroke-linecap="round"/><g fill="#eb9c86"><circle cx="43.5" cy="76.5" r="2.2"/><circle cx="56.5" cy="76.5" r="2.2"/></g>`;
const ROBE = `<path d="M23 112c1-15 10-22 21-25h12c11 3 20 10 21 25z" fill="currentColor"/>`;
const COURTS = {
  J: `${ROBE}<path d="M50 88v24M43 97h14M43 104h14" stroke="${GOLD}" stroke-width="2.5"/><path d="M37 64h26l2 17H35z" fill="#b9772c"/>${FACE}<path d="M46 80q4 3 8 0" fill="none" stroke="#9c3d2b" stroke-width="1.6"/><path d="M38 62c0-14 10-19 27-15-3 4-3 9-3 15z" fill="currentColor"/><path d="M56 58c2-11 8-17 17-18-1 9-6 16-17 18z" fill="${GOLD}"/><rect x="35.5" y="59" width="29" height="7" rx="3.5" fill="#6b4524"/>`,
  Q: `<path d="M50 39c8 7 22 11 22 27 0 6-4 10-9 12H37c-5-2-9-6-9-12 0-16 14-20 22-27z" fill="currentColor" stroke="${GOLD}" stroke-width="2.5"/><g fill="#fff6e0"><circle cx="50" cy="49" r="3"/><circle cx="41" cy="54" r="2"/><circle cx="59" cy="54" r="2"/><circle cx="34.5" cy="62" r="2"/><circle cx="65.5" cy="62" r="2"/></g>${ROBE}<path d="M41 88q9 15 18 0z" fill="${SKIN}"/><path d="M39 90q11 17 22 0" fill="none" stroke="${GOLD}" stroke-width="3.5" stroke-dasharray="0 4.5" stroke-linecap="round"/>${FACE}<path d="M38 72c0-17 24-17 24 0-6-2-10-5-12-8-2 3-6 6-12 8z" fill="#8a5522"/><path d="M46.5 80q3.5 4 7 0z" fill="#c0221a"/>`,
  K: `${ROBE}<path d="M31 94q19 21 38 0l-10-7H41z" fill="${GOLD}"/><path d="M36 62h28l2 22H34z" fill="#cfc8ba"/>${FACE}<path d="M38.5 76c4 4 8 2 11.5 1 3.5 1 7.5 3 11.5-1 1 11-5 18-11.5 23-6.5-5-12.5-12-11.5-23z" fill="#f1ede4" stroke="#b5ad9c"/><path d="M47 82h6" stroke="#9c3d2b" stroke-width="1.8" stroke-linecap="round"/><path d="M36 65l-3-20 10 8 7-13 7 13 10-8-3 20z" fill="${GOLD}"/><circle cx="50" cy="58" r="3" fill="currentColor"/>`,
};

const drawings = svg("svg", { class: "unseen", "aria-hidden": true });
drawings.innerHTML = `<defs>${Object.entries(SUITS).map(([suit, d]) => `<path id="suit-${suit}" d="${d}" fill="currentColor"/>`).join("")}${Object.entries(COURTS).map(([rank, art]) => `<g id="court-${rank}"><rect x="21" y="36" width="58" height="76" rx="4" fill="#f6ead0"/>${art}</g>`).join("")}</defs>`;
document.body.append(drawings);

export const pip = (suit, x, y, size) => svg("use", { href: `#suit-${suit}`, transform: `translate(${x} ${y}) scale(${size})` });

function body([rank, suit], plain) {
  if (COURTS[rank]) return svg("use", { href: `#court-${rank}`, transform: plain ? "translate(-7.5 5) scale(1.15)" : null });
  if (plain || rank === "A") return pip(suit, 50, plain ? 90 : 72, plain ? 3.2 : 2.4);
  const [sides, middle] = PIPS[rank];
  const y = (share) => 47 + share * 52;
  return [sides.map((share) => [pip(suit, 31, y(share), 0.82), pip(suit, 69, y(share), 0.82)]), middle.map((share) => pip(suit, 50, y(share), 0.82))];
}

function usualFace(code, { points, plain, fanned, close }) {
  const suit = code[1];
  const index = (size) => svg("text", { x: 7, y: size * 0.92, "font-size": size, "letter-spacing": -2.5, fill: "currentColor" }, rankLetter(code));
  return [
    svg("g", { transform: fanned ? "translate(24 22) scale(.8)" : null }, body(code, plain)),
    svg("g", { transform: close ? "translate(0 -5.5)" : null },
      index(plain ? 44 : 33),
      fanned ? pip(suit, 17, 48, 1.15) : pip(suit, plain ? 77 : 81, plain ? 24 : 19, plain ? 1.65 : 1.15)),
    !plain && !fanned && svg("g", { transform: "rotate(180 50 70)" }, points == null ? [index(24), pip(suit, 84, 15, 0.85)] : pip(suit, 16, 16, 0.95)),
  ];
}

// One index as large as the strip that a covered card shows, and one pip or figure.
function largeFace(code, { points, fanned }) {
  const [rank, suit] = code;
  const letter = rankLetter(code);
  const narrowed = letter.length > 1 || fanned ? { textLength: fanned ? (letter.length > 1 ? 43 : 36) : 54, lengthAdjust: "spacingAndGlyphs" } : {};
  const aside = fanned || points != null;
  return [
    COURTS[rank]
      ? svg("use", { href: `#court-${rank}`, transform: aside ? "translate(31 41) scale(.82)" : "translate(0 23)" })
      : pip(suit, aside ? 71 : 50, aside ? 90 : 96, aside ? 2.4 : 3.5),
    svg("text", { x: letter.length > 1 ? 1 : 4, y: 48, "font-size": 62, fill: "currentColor", ...narrowed }, letter),
    fanned ? pip(suit, 22, 79, 1.8) : pip(suit, 77, 27, 2),
  ];
}

function face(code, how) {
  const { points } = how;
  const large = isLargePrint();
  return svg("svg", { class: "card", viewBox: "0 0 100 140", "aria-hidden": true, "data-card": code },
    svg("g", { color: INK[code[1]] },
      svg("rect", { x: 0.5, y: 0.5, width: 99, height: 139, rx: 8, fill: "#fffdf6", stroke: "#cfc6b0" }),
      (large ? largeFace : usualFace)(code, how),
      points != null && svg("g", { transform: large ? "translate(-1.5 -34) scale(1.25)" : null },
        svg("rect", { x: 4, y: 110, width: large ? 36 : 42, height: 26, rx: 13, fill: points < 0 ? "#1f5fa8" : "#17624a" }),
        svg("text", { x: large ? 22 : 25, y: 131, "font-size": 23, "text-anchor": "middle", fill: "#fff" }, String(points).replace("-", "−")))));
}

/**
 * A card such as "TH", or its back for null. It is hidden from screen readers: label its holder.
 * `points` is printed in a corner. `plain` has a larger index and one big pip, for small cards
 * in columns, and `close` moves that index up to the edge. `fanned` repeats the suit under the
 * index, for cards that overlap sideways.
 */
export function card(code, { points = /** @type {number?} */ (null), plain = false, fanned = false, close = false } = {}) {
  if (!code) return svg("svg", { class: "card card-back", viewBox: "0 0 100 140", "aria-hidden": true });
  return printed(() => face(code, { points, plain, fanned, close }));
}

// The cards that a page's text names in `data-cards`.
export function showCardRows() {
  for (const row of document.querySelectorAll("[data-cards]")) {
    const points = row.dataset.points?.split(" ") ?? [];
    row.append(...row.dataset.cards.split(" ").map((code, index) => card(code, { points: points[index] })));
  }
}
