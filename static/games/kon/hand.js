// The viewer's cards, which are chosen by a tap or dragged to a tower.
import { cardName } from "../../js/card-names.js";
import { card } from "../../js/cards.js";
import { h, setStyle } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";
import { onDrag } from "../common/drag.js";
import { pointsOf } from "./rules.js";

/**
 * @typedef {object} Player What the hand asks of the board.
 * @property {(code: string, byKeyboard: boolean) => void} choose
 * @property {(code: string) => boolean} lift Whether the card may be dragged now.
 * @property {(x: number, y: number) => HTMLElement | undefined} targetAt
 * @property {(move: string) => void} play
 */

const TOUCH = 44;
const ALWAYS_FIT = 5;

export class Hand {
  /** @type {HTMLElement} */ element = h("div", {
    class: "hand",
    role: "group",
    "aria-label": gettext("Your hand"),
  });
  /** @type {Map<string, HTMLElement>} */ buttons = new Map();

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    onDrag(this.element, (/** @type {Element} */ target) => this.#drag(target.closest("button")));
  }

  /**
   * A card that stays keeps its button, and so the focus.
   * @type {(cards: string[], chosen: string | null, playable: boolean) => void}
   */
  show(cards, chosen, playable) {
    for (const [code, button] of this.buttons) {
      if (cards.includes(code)) continue;
      button.remove();
      this.buttons.delete(code);
    }
    const sorted = [...cards].sort((a, b) => pointsOf(a) - pointsOf(b) || a.localeCompare(b));
    sorted.forEach((code, index) => {
      const button = this.buttons.get(code) ?? this.#button(code);
      if (!button.parentNode)
        this.element.insertBefore(button, this.element.children[index] ?? null);
      button.setAttribute("aria-pressed", String(code === chosen));
      button.setAttribute("aria-disabled", String(!playable));
      setStyle(button, { "--fan": index - (sorted.length - 1) / 2 });
    });
    this.element.classList.toggle(
      "crowded",
      cards.length > ALWAYS_FIT && cards.length * TOUCH > this.element.offsetWidth,
    );
    setStyle(this.element, { "--held": Math.max(1, cards.length) });
  }

  /** @param {string} code */
  #button(code) {
    const points = pointsOf(code);
    const onclick = (/** @type {MouseEvent} */ event) =>
      this.player.choose(code, event.detail === 0);
    const button = h(
      "button",
      {
        "data-card": code,
        "data-guard": true,
        "aria-label": `${cardName(code)}, +${points}`,
        onclick,
      },
      h("span", { "data-points": points }, card(code, { points })),
    );
    this.buttons.set(code, button);
    return button;
  }

  /** @param {HTMLElement | null} button */
  #drag(button) {
    if (!button || !this.player.lift(button.dataset.card ?? "")) return null;
    /** @type {HTMLElement | undefined} */
    let target;
    button.classList.add("dragged");
    return {
      move: (/** @type {Record<string, number>} */ { x, y, dx, dy }) => {
        button.style.translate = `${dx}px ${dy}px`;
        target?.classList.remove("aimed");
        target = this.player.targetAt(x, y);
        target?.classList.add("aimed");
      },
      end: (/** @type {boolean} */ dropped) => {
        target?.classList.remove("aimed");
        if (dropped && target?.isConnected) this.player.play(target.dataset.move ?? "");
        button.classList.remove("dragged");
        button.style.translate = "";
      },
    };
  }
}
