// The cards on the field. Each is one element for the whole game, so any change of position,
// an undo or a jump in a replay included, is shown as cards flying to their new places.
import { card } from "../../js/cards.js";
import { animate, h, setStyle } from "../../js/dom.js";

const FLYING = 300;
const CASCADE_MS = 50;
const PILE_MS = 25;

// Which sprite shows which card: first those that stayed, then those that moved face up,
// then those that turned over where they lay, and last those that went to or from the stock.
function assign(sprites, places) {
  const free = new Set(sprites.toSorted((a, b) => b.index - a.index));
  const stayed = (sprite, place) => sprite.pile.id === place.pile.id && sprite.index === place.index;
  const likenesses = [
    (sprite, place) => stayed(sprite, place) && sprite.code === place.code,
    (sprite, place) => place.code && sprite.code === place.code,
    stayed,
    () => true,
  ];
  for (const alike of likenesses) {
    for (const place of places.filter((other) => !other.sprite)) {
      place.sprite = [...free].find((sprite) => alike(sprite, place));
      free.delete(place.sprite);
    }
  }
}

class Sprite {
  element = h("div", { class: "sprite" });
  pile = { id: null, kind: "stock" };
  index = 0;

  constructor(spot) {
    this.put(spot);
  }

  put({ x, y }) {
    Object.assign(this, { x, y });
    this.element.style.translate = `${x}px ${y}px`;
  }

  draw(code, look, flips) {
    if (code === this.code && (!code || look === this.look)) return;
    if (flips && code !== this.code) animate(this.element, { scale: ["0.1 1", "1 1"] }, { duration: 180 });
    Object.assign(this, { code, look });
    this.element.replaceChildren(card(code, { plain: look === "plain", fanned: look === "fanned" }));
  }

  slide(spot, { moving, delay, aloft }) {
    if (spot.x === this.x && spot.y === this.y) return;
    const from = this.flight?.playState === "running" ? getComputedStyle(this.element).translate : this.element.style.translate;
    const [below, above] = [this.element.style.zIndex, aloft ? FLYING + this.index : this.index + 1];
    this.flight?.cancel();
    this.put(spot);
    const path = [{ translate: from, zIndex: below }, { zIndex: above, offset: 0.01 }, { translate: this.element.style.translate, zIndex: above }];
    if (moving) this.flight = animate(this.element, path, { duration: 220, delay });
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
    assign(this.all, places);
    const arrivals = places.filter(({ sprite, pile }) => sprite.pile.id !== pile.id);
    const receivers = [...new Set(arrivals.map(({ pile }) => pile))];
    for (const place of places) {
      const { sprite, pile, index, spot, next } = place;
      const turn = arrivals.filter((other) => other.pile === pile).indexOf(place);
      const cascades = pile.kind === "home" || (sprite.pile.kind === "stock" && pile.kind !== "stock");
      const delay = turn < 0 ? 0 : receivers.indexOf(pile) * PILE_MS + (cascades ? turn * CASCADE_MS : 0);
      Object.assign(sprite, { pile, index });
      sprite.draw(place.code, spot.look, moving && turn < 0);
      Object.assign(sprite.element.dataset, { pile: pile.id, index });
      sprite.element.classList.toggle("buried", next?.x === spot.x && next?.y === spot.y);
      setStyle(sprite.element, { "--card": `${spot.width}px` });
      if (sprite.dragged) continue;
      sprite.slide(spot, { moving, delay, aloft: turn >= 0 || Number(sprite.element.style.zIndex) >= FLYING });
      sprite.element.style.zIndex = index + 1;
    }
    return arrivals.length;
  }

  // Lift a run; the result moves it by an offset from where it lay.
  lift(run) {
    const origins = run.map(({ x, y }) => ({ x, y }));
    for (const sprite of run) {
      sprite.flight?.cancel();
      sprite.dragged = true;
      sprite.element.style.zIndex = FLYING + sprite.index;
    }
    return (dx, dy) => run.forEach((sprite, at) => sprite.put({ x: origins[at].x + dx, y: origins[at].y + dy }));
  }

  release(run) {
    for (const sprite of run) sprite.dragged = false;
  }
}
