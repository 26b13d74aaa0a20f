// The chessmen, drawn on a square of 100. Parts are painted in order; `lines` are cut into them.
import { svg } from "../../js/dom.js";

const ball = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const collar = (y, width) => `M${50 - width / 2} ${y}h${width}a3.5 3.5 0 0 1 0 7h${-width}a3.5 3.5 0 0 1 0-7z`;
const foot = (width) => `M${50 - width / 2} 78h${width}c4 0 6 3 6 7v4h${-width - 12}v-4c0-4 2-7 6-7z`;

const SHAPES = {
  p: { parts: ["M43 50h14c0 13 4 22 11 28H32c7-6 11-15 11-28z", ball(50, 33, 13), collar(45, 22), foot(38)] },
  r: { parts: ["M36 38h28l3 34H33z", "M27 16h11v8h7v-8h10v8h7v-8h11v16l-8 8H35l-8-8z", collar(71, 38), foot(46)], lines: "M33 32h34" },
  b: {
    parts: ["M42 63h16c0 7 4 12 11 15H31c7-3 11-8 11-15z", "M50 19c10 8 18 17 18 27 0 6-3 11-7 14H39c-4-3-7-8-7-14 0-10 8-19 18-27z", ball(50, 15, 5), collar(59, 26), foot(44)],
    lines: "M57 32l-8 14",
  },
  n: {
    parts: ["M31 78c0-12 8-18 15-25 2-2 3-5 2-8-3 4-8 5-12 7-3 2-4 6-8 7-4 1-11-3-11-8 0-4 6-11 10-18 2-4 5-7 9-9l1-12 9 8 5-8 4 9c16 4 24 25 19 57z", foot(46)],
    lines: `M57 29c9 7 12 22 10 42M23 50v.1M48 45c2-2 3-4 3-7${ball(36, 34, 1.2)}`,
  },
  q: {
    parts: ["M32 72L17 31l18 20-2-30 12 26 5-31 5 31 12-26-2 30 18-20-15 41z", ball(16, 29, 4.5), ball(33, 19, 4.5), ball(50, 14, 4.5), ball(67, 19, 4.5), ball(84, 29, 4.5), collar(71, 38), foot(46)],
    lines: "M35 64c10-3 20-3 30 0",
  },
  k: {
    parts: ["M47 6h6v6h6v6h-6v11h-6V18h-6v-6h6z", "M50 26c7 0 11 6 9 13l-9 20-9-20c-2-7 2-13 9-13z", "M32 72c-2-10-15-14-15-26 0-8 6-13 14-13 9 0 16 7 19 15 3-8 10-15 19-15 8 0 14 5 14 13 0 12-13 16-15 26z", collar(71, 38), foot(46)],
    lines: "M50 49v12M35 64c10-3 20-3 30 0",
  },
};

export const seatOf = (letter) => (letter === letter.toUpperCase() ? 0 : 1);

export function chessman(letter) {
  const { parts, lines } = SHAPES[letter.toLowerCase()];
  return svg("svg", { class: "chessman", viewBox: "0 0 100 100", "data-seat": seatOf(letter), "aria-hidden": true },
    parts.map((d) => svg("path", { d })), lines && svg("path", { class: "lines", d: lines }));
}

// The two woods, which board.css refers to by id.
export function woods() {
  const wood = (id, ...colours) => svg("linearGradient", { id, x2: 1, y2: 0.25 }, colours.map((colour, index) => svg("stop", { offset: index / 2, "stop-color": colour })));
  return svg("svg", { class: "unseen", "aria-hidden": true }, wood("boxwood", "#fffefa", "#fbf2dc", "#dcc59a"), wood("ebony", "#625b57", "#38322f", "#1e1a18"));
}
