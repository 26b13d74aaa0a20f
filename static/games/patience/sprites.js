// The cards on the field. Each is one element for the whole game, so any change of position,
// an undo or a jump in a replay included, is shown as cards flying to their new places.
import { card } from "../../js/cards.js";
import { animate, fly, h, setStyle } from "../../js/dom.js";
import { pair } from "./pairing.js";

const FLYING = 300;
const CASCADE_MS = 50;
const PILE_MS = 25;

class Sprite {
  element = h("div", { class: "sprite" });
  pile = { id: null, kind: "stock" };
  index = 0;

  constructor(spot) {
    this.put(spot);
    this.draw(null);
  }

  put({ x, y }) {
    Object.assign(this, { x, y });
    this.element.style.translate = `${x}px ${y}px`;
  }

  // A card that waits its turn to fly keeps its old side until then, so ten do not cost one frame.
  draw(code, look, flips) {
    if (code === this.code && (!code || look === this.look)) return;
    if (flips && code !== this.code) animate(this.element, { scale: ["0.1 1", "1 1"] }, { duration: 180 });
    Object.assign(this, { code, look, stale: true });
    if (!this.takeOff) this.#print();
  }

  #print() {
    if (!this.stale) return;
    const { code, look } = this;
    this.stale = false;
    this.element.replaceChildren(card(code, { plain: look === "plain" || look === "close", close: look === "close", fanned: look === "fanned" }));
  }

  get isFlying() {
    return Boolean(this.aloft) && this.flight.playState === "running";
  }

  // Only what has changed is written, so a move costs a few cards and not the whole pack.
  lay({ pile, index, spot, next }) {
    const { element } = this;
    if (pile.id !== this.pile.id || index !== this.index) Object.assign(element.dataset, { pile: pile.id, index });
    if (spot.width !== this.width) setStyle(element, { "--card": `${spot.width}px` });
    element.classList.toggle("buried", next?.x === spot.x && next?.y === spot.y);
    Object.assign(this, { pile, index, width: spot.width });
  }

  stack(level) {
    this.level = level;
    if (!this.aloft) this.#raise(level);
  }

  #raise(z) {
    if (z !== this.z) this.element.style.zIndex = this.z = z;
  }

  land() {
    this.flight?.cancel();
    clearTimeout(this.takeOff);
    this.takeOff = null;
    this.aloft = false;
    this.#print();
  }

  // Worked out, because asking for the computed style would restyle the page for every card.
  #shownAt() {
    const gone = this.flight?.playState === "running" ? (this.flight.effect.getComputedTiming().progress ?? 1) : 1;
    const from = this.from ?? this;
    return { x: from.x + (this.x - from.x) * gone, y: from.y + (this.y - from.y) * gone };
  }

  slide(spot, { moving, delay, aloft }) {
    if (spot.x === this.x && spot.y === this.y) return;
    this.from = this.#shownAt();
    const from = `${this.from.x}px ${this.from.y}px`;
    this.land();
    this.put(spot);
    if (!moving) return;
    // A card that only shifts within its pile may still be tapped.
    this.flight = (aloft ? fly : animate)(this.element, { translate: [from, this.element.style.translate] }, { duration: 220, delay });
    if (!aloft || !this.flight) return;
    // An animated z-index would make the page's thread draw every frame of the flight.
    this.aloft = true;
    const takeOff = () => {
      this.takeOff = null;
      this.#print();
      this.#raise(FLYING + this.index);
    };
    if (delay) this.takeOff = setTimeout(takeOff, delay);
    else takeOff();
    this.flight.onfinish = () => {
      this.land();
      this.stack(this.level);
    };
  }
}

export class Sprites {
  all = [];

  constructor(layer) {
    this.layer = layer;
  }

  of = (element) => this.all.find((sprite) => sprite.element.contains(element));

  // The cards of a pile from `index` up.
  run = (id, index) => this.all.filter((sprite) => sprite.pile.id === id && sprite.index >= index).sort((a, b) => a.index - b.index);

  /** Returns how many cards changed piles. */
  show(piles, slots, moving) {
    const places = piles.flatMap((pile, at) => pile.cards.map((code, index) => ({ pile, index, code, spot: slots[at].spots[index], next: slots[at].spots[index + 1] })));
    while (this.all.length < places.length) {
      this.all.push(new Sprite(slots[0]));
      this.layer.append(this.all.at(-1).element);
    }
    pair(this.all, places).forEach((sprite, at) => (places[at].sprite = sprite));
    const arrivals = places.filter(({ sprite, pile }) => sprite.pile.id !== pile.id);
    const receivers = [...new Set(arrivals.map(({ pile }) => pile))];
    for (const place of places) {
      const { sprite, pile, index, spot } = place;
      const turn = arrivals.filter((other) => other.pile === pile).indexOf(place);
      const cascades = pile.kind === "home" || (sprite.pile.kind === "stock" && pile.kind !== "stock");
      const undealt = pile.kind === "stock" && sprite.pile.kind === "column";
      const delay = turn < 0 ? 0 : (undealt ? turn : receivers.indexOf(pile)) * PILE_MS + (cascades ? turn * CASCADE_MS : 0);
      sprite.lay(place);
      if (!sprite.dragged) {
        sprite.slide(spot, { moving, delay, aloft: turn >= 0 || sprite.level >= FLYING || sprite.isFlying });
        sprite.stack(index + 1);
      }
      sprite.draw(place.code, spot.look, moving && turn < 0);
    }
    return arrivals.length;
  }

  // Lift a run; the result moves it by an offset from where it lay.
  lift(run) {
    const origins = run.map(({ x, y }) => ({ x, y }));
    for (const sprite of run) {
      sprite.land();
      sprite.dragged = true;
      sprite.stack(FLYING + sprite.index);
    }
    return (dx, dy) => run.forEach((sprite, at) => sprite.put({ x: origins[at].x + dx, y: origins[at].y + dy }));
  }

  release(run) {
    for (const sprite of run) sprite.dragged = false;
  }
}
