// The moves in force, numbered in pairs: a column beside the board, or a strip under it.
import { h } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";

export class Scoresheet {
  element = h("ol", { class: "scoresheet", tabindex: 0, "aria-label": gettext("Scoresheet") });
  #rows = [];

  constructor(written) {
    this.written = written;
    new ResizeObserver(() => this.#showLatest()).observe(this.element);
  }

  show(moves, first) {
    const cells = first.seat && moves.length ? [null, ...moves] : moves;
    const rows = Array.from({ length: Math.ceil(cells.length / 2) }, (_, row) => cells.slice(2 * row, 2 * row + 2));
    let kept = 0;
    while (kept < rows.length && String(rows[kept]) === String(this.#rows[kept])) kept++;
    if (kept === rows.length && kept === this.#rows.length) return;
    this.#rows = rows;
    while (this.element.children.length > kept) this.element.lastChild.remove();
    this.element.append(...rows.slice(kept).map((pair, row) => h("li", {},
      h("small", {}, `${first.number + kept + row}.`),
      pair.map((move) => h("span", { "data-move": move }, move === null ? "…" : this.written(move))))));
    this.#showLatest();
  }

  #showLatest() {
    this.element.scrollTo(this.element.scrollWidth, this.element.scrollHeight);
  }
}
