// A choice among pieces over the board, as when a pawn is promoted.
import { h } from "../../js/dom.js";

export class Chooser {
  #answer = null;

  constructor(surface) {
    this.surface = surface;
    this.element = h("div", { class: "chooser", role: "dialog", hidden: true, onclick: ({ target }) => target === this.element && this.close() });
    surface.element.append(this.element);
  }

  // Resolves to the chosen option, or to nothing. Each has a `letter` and a `label`.
  ask(question, square, options) {
    const [column, row] = this.surface.spot(square);
    this.byKeyboard = this.surface.cursor.hasFocus;
    this.element.setAttribute("aria-label", question);
    this.element.replaceChildren(...options.map((option, index) => h("button", {
      "aria-label": option.label, title: option.label, onclick: () => this.close(option),
      style: { "grid-column": column + 1, "grid-row": row < 4 ? row + 1 + index : row + 1 - index },
    }, this.surface.draw(option.letter))));
    this.element.hidden = false;
    this.surface.grid.inert = true;
    this.element.firstChild.focus({ preventScroll: true });
    return new Promise((resolve) => (this.#answer = resolve));
  }

  close(option) {
    if (this.element.hidden) return;
    this.element.hidden = true;
    this.surface.grid.inert = false;
    if (this.byKeyboard) this.surface.cursor.focus();
    this.#answer(option);
  }
}
