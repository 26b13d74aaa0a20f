// One seat's column above the ground: its tower or the ruins, its sum, and the moves aimed at it.
import { card } from "../../js/cards.js";
import { h, setStyle, svg } from "../../js/dom.js";
import { footOf, heapOf, labelBottom, offerBottom, quirk, storeysOf, swayOf } from "./layout.js";
import { faceOf, pointsOf, SIX, TARGET } from "./rules.js";
import { storey, TUCK } from "./storey.js";
import {
  caption,
  change,
  offerWords,
  plusOrMinus,
  signed,
  statusOf,
  towerInWords,
} from "./words.js";

/** @import {Scale} from "./layout.js" */
/** @import {Preview, View} from "./rules.js" */

const FLAKE = "M0-10V10M-3.5-8 0-5l3.5-3M-3.5 8 0 5l3.5 3";

/** @param {number} length */
const px = (length) => `${length.toFixed(1)}px`;

export const snowflake = () =>
  svg(
    "svg",
    { class: "flake", viewBox: "-11 -11 22 22" },
    [0, 60, 120].map((turn) => svg("path", { d: FLAKE, transform: `rotate(${turn})` })),
  );

export class Tower {
  /** @type {HTMLElement} */ storeys = h("div", { class: "storeys" });
  /** @type {HTMLElement} */ ice = h("div", { class: "ice" });
  /** @type {HTMLElement} */ shine = h("div", { class: "shine" });
  /** @type {HTMLElement} */ ghosts = h("div");
  /** @type {HTMLElement} */ body = h(
    "div",
    { class: "body" },
    this.ghosts,
    this.storeys,
    this.ice,
    this.shine,
  );
  /** @type {HTMLElement} */ heap = h("div", { class: "heap" });
  /** @type {HTMLElement} */ sunk = h("span", { class: "sunk" });
  /** @type {HTMLElement} */ sum = h("b", { class: "sum" });
  /** @type {HTMLElement} */ caption = h("small");
  /** @type {HTMLElement} */ label = h(
    "div",
    { class: "label" },
    this.caption,
    h("span", {}, this.sum, snowflake()),
  );
  /** @type {HTMLElement} */ picture = h(
    "div",
    { class: "picture", role: "img" },
    h("div", { class: "above-ground" }, this.body, this.heap),
    this.sunk,
    this.label,
  );
  /** @type {HTMLElement} */ targets = h("div", { class: "targets" });
  /** @type {HTMLElement} */ element = h("div", { class: "tower" }, this.picture, this.targets);
  #drawn = "";
  #offered = "";

  /** @param {number} seat */
  constructor(seat) {
    this.seat = seat;
  }

  /** @type {(view: View, scale: Scale) => void} */
  show(view, scale) {
    const { seat } = this;
    const [cards, sum, status] = [view.towers[seat], view.sums[seat], statusOf(view, seat)];
    const fallen = status === "collapsed";
    const top = Math.max(0, sum * scale.unit);
    const drawing = JSON.stringify([cards, fallen, scale]);
    // A position that is shown again leaves its cards alone, for some may still be in flight.
    if (drawing !== this.#drawn) this.#draw(cards, fallen, scale);
    this.#drawn = drawing;
    const sway = status === "playing" && !view.summary ? swayOf(sum) : 0;
    this.element.classList.toggle("swaying", sway > 0);
    this.element.classList.toggle("below-zero", sum < 0);
    this.picture.setAttribute("aria-label", towerInWords(view, seat));
    this.sum.textContent = cards.length || status === "stopped" ? signed(sum) : "";
    this.caption.textContent = caption(view, seat);
    const height = scale.figure + (this.caption.textContent ? scale.caption : 0);
    const label = labelBottom(scale, fallen ? heapOf(scale, cards).top : top, height);
    setStyle(this.element, {
      "--top": px(Math.min(top, scale.line + scale.sky)),
      "--label": px(label),
      "--sway": `${sway}deg`,
    });
  }

  /** @type {(cards: string[], fallen: boolean, scale: Scale) => void} */
  #draw(cards, fallen, scale) {
    const { storeys, sunk } = storeysOf(cards);
    const standing = storeys.filter(({ bottom, points }) => bottom + points > 0);
    this.storeys.replaceChildren(
      ...standing.reverse().map(({ card: code, bottom }) => this.#storey(code, bottom, scale)),
    );
    this.sunk.textContent = sunk && !fallen ? signed(-sunk) : "";
    const heap = heapOf(scale, cards);
    this.heap.replaceChildren(
      ...(fallen ? heap.cards : []).map(({ x, y, turn }, index) => {
        const style = {
          "--card": px(heap.width),
          left: px(x - heap.width / 2),
          bottom: px(y - heap.width * 0.7),
          transform: `rotate(${turn}deg)`,
        };
        return h("div", { style }, card(faceOf(cards[index]), { plain: true }));
      }),
    );
  }

  /** @type {(code: string, bottom: number, scale: Scale) => HTMLElement} */
  #storey(code, bottom, scale) {
    const style = {
      bottom: px(bottom * scale.unit - TUCK),
      "--quirk": quirk(code),
    };
    return h("div", { class: "storey", "data-card": code, style }, storey(code, scale));
  }

  /**
   * Show each way in which the chosen card can land here, with a button that plays it.
   * @type {(offers: Preview[], name: string, scale: Scale) => void}
   */
  offer(offers, name, scale) {
    const offered = JSON.stringify([offers, scale]);
    if (offered === this.#offered) return;
    this.#offered = offered;
    this.element.dataset.offers = String(offers.length);
    this.ghosts.replaceChildren(...offers.map((offer) => this.#ghost(offer, scale)));
    this.targets.replaceChildren(
      ...offers.map((offer) => this.#button(offer, name, scale, offers.length > 1)),
    );
  }

  /** @type {(offer: Preview, scale: Scale) => HTMLElement} */
  #ghost({ action, card: code, sum, outcome }, scale) {
    if (action === "rollback")
      return h("div", {
        class: "ghost cut",
        style: { bottom: px(sum * scale.unit), height: px(SIX * scale.unit) },
      });
    const highest = TARGET + (scale.sky - 4) / scale.unit;
    const ghost = this.#storey(code, Math.min(sum, highest) - pointsOf(code), scale);
    ghost.className = `storey ghost ${outcome}`;
    return ghost;
  }

  /** @type {(offer: Preview, name: string, scale: Scale, shared: boolean) => HTMLElement} */
  #button(offer, name, scale, shared) {
    const { verb, result, after } = offerWords(offer);
    const lower = offer.action === "rollback";
    const floor = shared && !lower ? footOf(scale) : 0;
    const style = {
      bottom: px(floor),
      height: lower ? px(footOf(scale)) : `calc(100% - ${px(floor)})`,
      "--lift": px(offerBottom(scale, offer, shared) - floor),
    };
    const label = `${verb}. ${name}: ${change(offer.before, after)} ${result}`.trim();
    const roomy = scale.column >= scale.caption * 6.8;
    const from = roomy || offer.before >= 0 ? `${signed(offer.before)}→` : "";
    const step = plusOrMinus(offer.sum - offer.before);
    return h(
      "button",
      {
        class: lower ? "lowers" : offer.outcome,
        "data-move": offer.move,
        "data-guard": true,
        "aria-label": label,
        style,
      },
      h(
        "span",
        { class: "tag-on" },
        h("small", {}, result || (roomy ? verb : step)),
        h("b", {}, h("span", {}, from), signed(after)),
      ),
    );
  }
}
