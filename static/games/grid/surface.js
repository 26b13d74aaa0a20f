// The 64 squares, the pieces on them and the lines over them. It knows no rules.
import { animate, h, setStyle, svg } from "../../js/dom.js";
import { Cursor } from "../duel/gestures.js";
import { distance, EMPTY, fileOf, pieceAt, rankOf, SQUARES } from "./squares.js";

const HOP_MS = 170;

export class Surface {
  cells = new Map(SQUARES.map((square) => [square, h("button", { role: "gridcell", tabindex: -1, "data-place": square, "data-dark": (fileOf(square) + rankOf(square)) % 2 === 0 })]));
  pieces = new Map();
  #layer = h("div", { class: "pieces", "aria-hidden": true });
  #lines = svg("svg", { class: "lines-over", viewBox: "0 0 8 8", "aria-hidden": true });

  constructor(label, draw) {
    this.draw = draw;
    this.grid = h("div", { class: "squares", role: "grid", "aria-label": label });
    this.cursor = new Cursor(this.grid);
    this.element = h("div", { class: "playfield" }, this.grid, this.#lines, this.#layer);
  }

  // Column and row on the screen.
  spot(square) {
    return this.bottom ? [7 - fileOf(square), rankOf(square)] : [fileOf(square), 7 - rankOf(square)];
  }

  face(bottom) {
    if (bottom === this.bottom) return;
    this.bottom = bottom;
    const hadFocus = this.cursor.hasFocus;
    const rows = Array.from({ length: 8 }, () => []);
    for (const [square, cell] of this.cells) {
      const [column, row] = this.spot(square);
      rows[row][column] = cell;
      const label = (kind, text) => h("span", { class: kind, "aria-hidden": true, "data-text": text });
      cell.replaceChildren(column === 0 ? label("rank", square[1]) : "", row === 7 ? label("file", square[0]) : "");
    }
    this.grid.replaceChildren(...rows.map((cells) => h("div", { role: "row" }, cells)));
    for (const [square, piece] of this.pieces) this.#put(piece, square);
    if (hadFocus) this.cursor.focus();
    else this.cursor.restOn(rows[6][4]);
  }

  // Pieces slide to where `board` has them: one along `route` if given, the rest from the nearest
  // square that lost such a piece. That covers castling, takebacks and jumps in a replay alike.
  place(board, { moving, route }) {
    const traveller = route && pieceAt(board, route.at(-1)) !== EMPTY && this.pieces.get(route[0]);
    const left = new Map([...this.pieces].filter(([square, piece]) => piece === traveller || piece.dataset.piece !== pieceAt(board, square)));
    for (const square of left.keys()) this.pieces.delete(square);
    const slide = (from, to, path) => {
      const piece = left.get(from) ?? this.#layer.appendChild(h("div", { class: "piece" }));
      left.delete(from);
      this.#dress(piece, pieceAt(board, to));
      this.#put(piece, to);
      if (moving && from) this.#travel(piece, path);
    };
    if (traveller && !this.pieces.has(route.at(-1))) slide(route[0], route.at(-1), route);
    for (const to of SQUARES.filter((square) => pieceAt(board, square) !== EMPTY && !this.pieces.has(square))) {
      const twins = [...left.keys()].filter((square) => left.get(square).dataset.piece === pieceAt(board, to));
      const [from] = twins.sort((one, other) => distance(one, to) - distance(other, to));
      slide(from, to, [from, to]);
    }
    for (const piece of left.values()) this.#takeOff(piece, moving, traveller ? route.length - 1 : 0);
  }

  #dress(piece, letter) {
    if (piece.dataset.piece !== letter) piece.replaceChildren(this.draw(letter));
    piece.dataset.piece = letter;
  }

  #put(piece, square) {
    piece.dataset.square = square;
    setStyle(piece, { translate: this.#offset(square) });
    this.pieces.set(square, piece);
  }

  #offset = (square) => this.spot(square).map((steps) => `${steps * 100}%`).join(" ");

  #travel(piece, path) {
    if (path.length < 2) return;
    const stops = path.map((square) => ({ translate: this.#offset(square), zIndex: 5, easing: "ease-in-out" }));
    animate(piece, stops, { duration: HOP_MS * (path.length - 1), easing: "linear" });
  }

  #takeOff(piece, moving, hops) {
    delete piece.dataset.square;
    const fading = moving && animate(piece, { opacity: 0 }, { duration: 140, delay: HOP_MS * Math.max(0, hops - 0.5), fill: "forwards" });
    if (fading) fading.onfinish = fading.oncancel = () => piece.remove();
    else piece.remove();
  }

  // Each line is a `kind`, which is its class, and a `path`.
  trace(lines) {
    this.#lines.replaceChildren(...lines.filter(({ path }) => path?.length > 1).map(({ kind, path }) => {
      const points = path.map((square) => this.spot(square).map((steps) => steps + 0.5));
      const [[x0, y0], [x, y]] = points.slice(-2);
      const angle = Math.atan2(y - y0, x - x0);
      const neck = [x - 0.3 * Math.cos(angle), y - 0.3 * Math.sin(angle)];
      return svg("g", { class: kind, "data-path": path.join(" ") },
        svg("polyline", { points: [...points.slice(0, -1), neck].join(" ") }),
        svg("path", { d: "M0 0L-.36 .2v-.4z", transform: `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})` }));
    }));
  }
}
