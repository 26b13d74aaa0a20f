// The field of a patience: a button for each pile, for keys and screen readers, and the cards.
import { animate, h, setStyle } from "../../js/dom.js";
import { layOut } from "./layout.js";
import { Sprites } from "./sprites.js";
import { pileInWords } from "./words.js";

export class Field {
  #layer = h("div", { class: "sprites", "aria-hidden": true });
  #buttons = new Map();
  #badge = h("span", { class: "badge", "aria-hidden": true });
  element = h("div", { class: "piles" }, this.#layer, this.#badge);
  sprites = new Sprites(this.#layer);
  piles = [];

  constructor(rules) {
    this.rules = rules;
    new ResizeObserver(() => this.piles.length && this.draw(false)).observe(this.element);
  }

  pile = (id) => this.piles.find((pile) => pile.id === id);
  button = (id) => this.#buttons.get(id);

  show(view, moving) {
    this.piles = this.rules.piles(view);
    return this.draw(moving);
  }

  draw(moving) {
    const size = { width: this.element.clientWidth, height: this.element.clientHeight };
    if (!size.width || !size.height) return 0;
    this.slots = layOut(this.piles, size, this.rules.follows);
    this.piles.forEach((pile, at) => this.#drawSlot(pile, this.slots[at]));
    const arrivals = this.sprites.show(this.piles, this.slots, moving);
    for (const { element, pile, index, code } of this.sprites.all) {
      element.classList.toggle("shaded", Boolean(code) && (index < pile.down || (pile.kind === "column" && index < pile.free)));
      element.classList.toggle("free", pile.kind === "stock" || index >= pile.free);
    }
    const [stock, { x, y, width }] = [this.piles[0], this.slots[0]];
    this.#badge.textContent = stock.count || "";
    setStyle(this.#badge, { translate: `${x + 2}px calc(${y + width * 1.4 - 2}px - 100%)` });
    return arrivals;
  }

  #drawSlot(pile, { x, y, width, height }) {
    if (!this.#buttons.has(pile.id)) {
      this.#buttons.set(pile.id, h("button", { class: "slot", "data-slot": pile.id, tabindex: this.#buttons.size ? -1 : 0 }));
      this.#layer.before(this.button(pile.id));
    }
    const button = this.button(pile.id);
    button.dataset.mark = pile.mark ?? "";
    button.setAttribute("aria-label", pileInWords(pile));
    setStyle(button, { translate: `${x}px ${y}px`, "--card": `${width}px`, height: `${height}px` });
  }

  focus(id) {
    for (const [other, button] of this.#buttons) button.tabIndex = other === id ? 0 : -1;
    this.button(id).focus({ preventScroll: true });
  }

  // Where a dragged card counts as over the pile: for a column, all the way down.
  catchment(pile) {
    const { left, right, top, bottom } = this.button(pile.id).getBoundingClientRect();
    return { left, right, top, bottom: pile.kind === "column" ? Infinity : bottom };
  }

  #top = (id) => this.sprites.run(id, 0).at(-1)?.element ?? this.button(id);

  #mark(name, elements) {
    for (const old of this.element.querySelectorAll(`.${name}`)) old.classList.remove(name);
    for (const element of elements) element.classList.add(name);
  }

  markRun(name, place) {
    this.#mark(name, place ? this.sprites.run(place.id, place.index).map((sprite) => sprite.element) : []);
  }

  markPiles(name, ids) {
    this.#mark(name, ids.map(this.#top));
  }

  shake({ id, index }) {
    for (const { element } of this.sprites.run(id, index)) animate(element, { transform: [0, -4, 4, -3, 0].map((x) => `translateX(${x}px)`) }, { duration: 250 });
  }

  // See-through copies of a run go where a hint would put it.
  rehearse({ id, index }, to) {
    const run = this.sprites.run(id, index);
    const slot = this.slots[this.piles.indexOf(this.pile(to))];
    const { x, y } = slot.spots.at(-1) ?? slot;
    const below = this.pile(to).kind === "column" && slot.spots.length ? slot.width * 0.45 : 0;
    for (const sprite of run) {
      const ghost = h("div", { class: "sprite ghost", style: { "--card": `${slot.width}px` } }, sprite.element.firstChild.cloneNode(true));
      const end = `${x}px ${y + below + sprite.y - run[0].y}px`;
      const flight = animate(ghost, { translate: [sprite.element.style.translate, end, end], opacity: [0.9, 0.9, 0] }, { duration: 1100, easing: "ease-in-out" });
      if (!flight) return;
      this.#layer.append(ghost);
      flight.onfinish = () => ghost.remove();
    }
  }
}
