// A player at the table: the name, the cards held and the part in the bout.
import { card, cardName } from "../../js/cards.js";
import { h } from "../../js/dom.js";
import { cardCount, role } from "./words.js";

const MOST_BACKS = 8;

export class Seat {
  fan = h("span", { class: "fan", role: "img" });
  #count = h("b", { class: "count", "aria-hidden": true });
  #role = h("span", { class: "role" });

  // The seat at the bottom has its cards elsewhere, and room to count them in words.
  constructor(seat, plate, atBottom) {
    Object.assign(this, { seat, atBottom });
    this.element = h("div", { class: "seat", "data-seat": seat }, plate, h("div", { class: "holding" }, this.fan, this.#count, this.#role));
  }

  show(view) {
    const size = view.hand_sizes[this.seat];
    const open = view.hands?.[this.seat];
    const codes = open ?? Array(Math.min(size, MOST_BACKS)).fill(null);
    [this.element.dataset.role, this.#role.textContent] = role(view, this.seat);
    this.#count.textContent = !view.bout || view.out_in[this.seat] !== null ? "" : this.atBottom ? cardCount(size) : size;
    this.fan.classList.toggle("open", Boolean(open));
    this.fan.parentNode.classList.toggle("shown", Boolean(open));
    this.fan.setAttribute("aria-label", open?.length ? open.map(cardName).join(", ") : cardCount(size));
    this.fan.replaceChildren(...codes.map((code) => h("span", {}, card(code, { plain: true }))));
  }
}
