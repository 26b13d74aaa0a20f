// Taps, drags and keys, turned into moves. A place is `{id, index}`: a card with all on top of it.
import { cardName } from "../../js/cards.js";
import { gettext } from "../../js/i18n.js";
import { onDrag, overlap } from "../common/drag.js";

export class Controls {
  active = false;
  #held = null;
  #cursor = null;
  #tour = null;

  constructor(field, rules, host) {
    Object.assign(this, { field, rules, host });
    field.element.addEventListener("click", (event) => this.active && this.#click(event));
    field.element.addEventListener("focusin", ({ target }) => this.#point(target.dataset.slot));
    field.element.addEventListener("focusout", () => this.#point(null));
    onDrag(field.element, (target) => (this.active ? this.#drag(field.sprites.of(target)) : null));
  }

  // The cards have moved, so whatever was picked up is no longer there.
  reset() {
    this.#hold(null);
    this.#point(this.#cursor?.id);
  }

  #run = ({ id, index }) => this.field.pile(id).cards.slice(index);

  #deepest(id) {
    const { free, cards } = this.field.pile(id);
    return { id, index: Math.min(free, cards.length) };
  }

  #targets(place) {
    const from = this.field.pile(place.id);
    if (place.index < from.free || !this.#run(place).length) return [];
    const rated = this.field.piles.map((pile) => ({ id: pile.id, worth: pile === from ? 0 : this.rules.worth(this.#run(place), pile) }));
    return rated.filter(({ worth }) => worth).sort((a, b) => b.worth - a.worth).map(({ id }) => id);
  }

  #send(place, to) {
    this.#hold(null);
    this.host.move(this.rules.moveText(this.#run(place), this.field.pile(place.id), this.field.pile(to)));
  }

  #refuse(place, reason) {
    this.field.shake(place);
    this.host.sound("refuse");
    this.host.toast(reason);
  }

  #click({ target }) {
    const sprite = this.field.sprites.of(target);
    const id = sprite?.pile.id ?? target.dataset.slot;
    // A second tap would play the card that the first uncovered, or deal again.
    if (id !== "stock" || !this.rules.drawsQuickly) this.host.singleTap();
    if (!id) this.#hold(null);
    else if (!sprite || this.#held || id === "stock") this.#choose(id);
    else this.#tap({ id, index: sprite.pile.kind === "column" ? sprite.index : sprite.pile.cards.length - 1 });
  }

  // A card goes to its best place. Tapped again, it visits its other places in turn.
  #tap(place) {
    const pile = this.field.pile(place.id);
    if (place.index < pile.down) return this.#refuse(place, gettext("That card is still face down."));
    const code = pile.cards[place.index];
    if (!code) return;
    if (place.index < pile.free) return this.#refuse(place, this.rules.whyFixed(pile));
    const targets = this.#targets(place);
    if (!targets.length) return this.#refuse(place, this.rules.whyNowhere(code));
    const visited = this.#tour?.code === code && this.#tour.visited.at(-1) === place.id ? this.#tour.visited : [place.id];
    const to = targets.toSorted((a, b) => visited.lastIndexOf(a) - visited.lastIndexOf(b))[0];
    this.#tour = { code, visited: [...visited, to] };
    this.#send(place, to);
  }

  #drag(sprite) {
    if (!sprite || sprite.index < sprite.pile.free) return null;
    const place = { id: sprite.pile.id, index: sprite.index };
    const run = this.field.sprites.run(place.id, place.index);
    const carry = this.field.sprites.lift(run);
    this.#hold(place);
    return {
      move: ({ dx, dy }) => carry(dx, dy),
      end: (dropped) => {
        const to = dropped && this.#held === place && this.#pileUnder(sprite, place);
        this.field.sprites.release(run);
        if (to && to !== place.id) this.#send(place, to);
        else this.#hold(null);
        requestAnimationFrame(() => this.field.draw(true));
      },
    };
  }

  // The pile most covered by the card, but rather one that takes it.
  #pileUnder(sprite, place) {
    const box = sprite.element.getBoundingClientRect();
    const touched = this.field.piles
      .filter(({ kind }) => this.rules.receivers.includes(kind))
      .map((pile) => ({ id: pile.id, area: overlap(box, this.field.catchment(pile)) }))
      .filter(({ area }) => area)
      .sort((a, b) => b.area - a.area)
      .map(({ id }) => id);
    return touched[0] === place.id ? null : (touched.find((id) => this.#targets(place).includes(id)) ?? touched[0]);
  }

  #hold(place) {
    this.#held = place;
    this.field.markRun("held", place);
    this.field.markPiles("welcome", place ? this.#targets(place) : []);
  }

  // Pick up from a pile, or put down on it as much of what is held as fits.
  #choose(id) {
    const held = this.#held;
    if (id === "stock") {
      this.#hold(null);
      this.host.move(this.rules.stockMove);
    } else if (!held) {
      const place = this.#cursor?.id === id ? this.#cursor : this.#deepest(id);
      if (!this.#run(place)[0]) return;
      this.#hold(place);
      this.host.say(gettext("Picked up: %(cards)s. Now choose a pile.", { cards: this.#run(place).map(cardName).join(", ") }));
    } else if (held.id === id || !this.rules.receivers.includes(this.field.pile(id).kind)) {
      this.#hold(null);
    } else {
      this.#send(this.#tails(held).find((place) => this.#targets(place).includes(id)) ?? held, id);
    }
  }

  #tails = (place) => this.#run(place).map((_, step) => ({ id: place.id, index: place.index + step }));

  #point(id, index) {
    this.#cursor = id ? { id, index: index ?? this.#deepest(id).index } : null;
    this.field.markRun("pointed", id && this.field.button(id).matches(":focus-visible") ? this.#cursor : null);
  }

  #step(by) {
    const ids = this.field.piles.map(({ id }) => id);
    this.field.focus(this.#cursor ? ids.at((ids.indexOf(this.#cursor.id) + by) % ids.length) : "1");
  }

  #climb(by) {
    if (!this.#cursor) return this.field.focus("1");
    const { id, index } = this.#cursor;
    const { kind, free, cards } = this.field.pile(id);
    if (kind !== "column") return by > 0 && this.field.focus("1");
    if (index + by < free) return this.field.focus(this.field.pile("waste") ? "waste" : "stock");
    if (!cards[index + by]) return;
    this.#point(id, index + by);
    this.host.say(cardName(cards[index + by]));
  }

  #enter() {
    const { id } = this.#cursor;
    if (this.#held || id === "stock") this.#choose(id);
    else this.#tap(this.#tails(this.#cursor).find((place) => this.#targets(place).length) ?? this.#cursor);
  }

  // The pile that a key names: a digit's column, the stock, the waste or the held card's home.
  #named(code) {
    const digit = code.match(/^(?:Digit|Numpad)(\d)$/)?.[1];
    if (digit) return digit === "0" ? "10" : digit;
    if (code !== "KeyF") return { KeyD: "stock", KeyW: "waste" }[code];
    return this.#held && `home-${this.#run(this.#held).at(-1)[1]}`;
  }

  key(event) {
    if (!this.active) return;
    const { code } = event;
    const named = this.#named(code);
    if (code === "ArrowLeft" || code === "ArrowRight") this.#step(code === "ArrowLeft" ? -1 : 1);
    else if (code === "ArrowUp" || code === "ArrowDown") this.#climb(code === "ArrowUp" ? -1 : 1);
    else if (code === "Escape") this.#hold(null);
    else if (code.endsWith("Enter") && this.#cursor) event.repeat || this.#enter();
    else if (!this.field.pile(named)) return;
    else if (!event.repeat) {
      if (named !== "stock") this.field.focus(named);
      this.#choose(named);
    }
    event.preventDefault();
  }
}
