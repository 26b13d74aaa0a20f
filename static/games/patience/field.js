// The field of a patience: a button for each pile, for keys and screen readers, and the cards.
import { animate, h, setStyle } from "../../js/dom.js";
import { isLargePrint } from "../../js/looks/print.js";
import { layOut, postureOf } from "./layout.js";
import { Sprites } from "./sprites.js";
import { pileInWords } from "./words.js";

export class Field {
  #layer = h("div", { class: "sprites", "aria-hidden": true });
  #buttons = new Map();
  #box = null;
  #badge = h("span", { class: "badge", "aria-hidden": true });
  element = h("div", { class: "piles" }, this.#layer, this.#badge);
  sprites = new Sprites(this.#layer);
  piles = [];

  constructor(rules) {
    this.rules = rules;
    const redraw = () => {
      this.#box = null;
      if (this.piles.length) this.draw(false);
    };
    document.body.classList.add("at-patience");
    new ResizeObserver(redraw).observe(this.element);
    addEventListener("lookchange", redraw);
    this.element.addEventListener("click", (event) => this.#awaitsCard(event.target) && event.stopImmediatePropagation(), true);
  }

  // A tap on a pile plays its top card. While that one is in the air, the player sees another.
  #awaitsCard(target) {
    const sprite = this.sprites.of(target);
    const pile = sprite?.pile ?? this.pile(target.dataset.slot);
    if (!pile || pile.kind === "stock" || (sprite && pile.kind === "column")) return false;
    return Boolean(this.sprites.run(pile.id, 0).at(-1)?.isFlying);
  }

  pile = (id) => this.piles.find((pile) => pile.id === id);
  button = (id) => this.#buttons.get(id);

  show(view, moving) {
    this.piles = this.rules.piles(view);
    return this.draw(moving);
  }

  draw(moving) {
    // Measuring makes the browser lay the page out, so it is done only after a resize.
    const resized = !this.#box;
    const box = this.#box ?? this.element.getBoundingClientRect();
    if (!box.width || !box.height) return 0;
    this.#box = box;
    const { slots, tools } = layOut(this.piles, box, this.rules.follows, { left: document.documentElement.dataset.hand === "left", large: isLargePrint() });
    this.slots = slots;
    if (resized) this.#placeTools(tools);
    this.piles.forEach((pile, at) => this.#drawSlot(pile, this.slots[at]));
    const arrivals = this.sprites.show(this.piles, this.slots, moving);
    for (const { element, pile, index, code } of this.sprites.all) {
      element.classList.toggle("shaded", Boolean(code) && (index < pile.down || (pile.kind === "column" && index < pile.free)));
      element.classList.toggle("free", index >= pile.free);
    }
    const [stock, { x, y, width }] = [this.piles[0], this.slots[0]];
    this.#badge.textContent = stock.count || "";
    setStyle(this.#badge, { translate: `${x + 2}px calc(${y + width * 1.4 - 2}px - 100%)` });
    this.#coverStock(slots[0]);
    return arrivals;
  }

  // The bar's undo and hint come down to the thumb.
  #placeTools(corners) {
    document.body.dataset.posture = postureOf(this.#box);
    corners.forEach(([x, y], at) => setStyle(document.body, { [at ? "--hint-at" : "--undo-at"]: `${this.#box.left + x}px ${this.#box.top + y}px` }));
  }

  // Taps on the stock go to its button, which never moves, however its cards are fanned.
  #coverStock({ x, y, spots }) {
    const [xs, ys] = [[0, ...spots.map((spot) => spot.x - x)], [0, ...spots.map((spot) => spot.y - y)]];
    const sides = [Math.min(...ys), -Math.max(...xs), -Math.max(...ys), Math.min(...xs)];
    setStyle(this.button("stock"), { "--reach": sides.map((side) => `${side - 8}px`).join(" ") });
  }

  #drawSlot(pile, { x, y, width, height, spots }) {
    if (!this.#buttons.has(pile.id)) {
      this.#buttons.set(pile.id, h("button", { class: "slot", "data-slot": pile.id, tabindex: this.#buttons.size ? -1 : 0 }));
      this.#layer.before(this.button(pile.id));
    }
    const button = this.button(pile.id);
    const look = [pile.mark, pile.count, pile.down, pile.cards, x, y, width, height].join();
    if (look === button.drawn) return;
    button.drawn = look;
    button.classList.toggle("narrowed", spots[0]?.width < width);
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
