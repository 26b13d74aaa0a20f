// What belongs to the whole table: the round, the pot and the deck.
import { cardName } from "../../js/card-names.js";
import { card } from "../../js/cards.js";
import { h } from "../../js/dom.js";
import { gettext, ngettext } from "../../js/i18n.js";
import { chips } from "./words.js";

/** @import {View} from "./rules.js" */

const MOST_CHIPS = 15;
const STACK = 5;

export class Head {
  /** @type {HTMLElement} */ round = h("div", { class: "round" });
  /** @type {HTMLElement} */ pile = h("span", { class: "pile" });
  /** @type {HTMLElement} */ amount = h("b");
  /** @type {HTMLElement} */ pot = h(
    "div",
    { class: "pot", role: "img" },
    this.pile,
    h("small", {}, gettext("pot")),
    this.amount,
  );
  /** @type {HTMLElement} */ left = h("span");
  /** @type {HTMLElement} */ top = h("span", { class: "top" });
  /** @type {HTMLElement} */ deck = h("div", { class: "deck", role: "img" }, this.left, this.top);
  /** @type {HTMLElement} */ element = h("div", { class: "head" }, this.round, this.pot, this.deck);

  #shown = "";

  /** @param {View} view */
  show(view) {
    // At the round's end the pot still says what was played for.
    const pot = view.summary?.pot ?? view.pot;
    const top = view.top?.[0] ?? null;
    const shown = String([view.round, view.pot, pot, view.deck, top]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const count = { round: Math.max(1, view.round), rounds: view.options.rounds };
    this.element.classList.toggle("counted", Boolean(count.rounds));
    this.round.replaceChildren(
      h(
        "b",
        {},
        count.rounds
          ? gettext("Round %(round)s of %(rounds)s", count)
          : gettext("Round %(round)s", count),
      ),
      h("span", {}, gettext("ante %(ante)s", view)),
    );
    this.pile.replaceChildren(
      ...Array.from({ length: Math.min(view.pot, MOST_CHIPS) }, (_, index) =>
        h("i", { style: { "--stack": Math.floor(index / STACK), "--level": index % STACK } }),
      ),
    );
    this.pile.style.setProperty(
      "--stacks",
      String(Math.ceil(Math.min(view.pot, MOST_CHIPS) / STACK)),
    );
    this.pile.hidden = !view.pot;
    this.amount.textContent = String(pot);
    this.pot.setAttribute("aria-label", gettext("In the pot: %(chips)s", { chips: chips(pot) }));
    this.left.textContent = view.round ? String(view.deck) : "";
    if (this.top.firstElementChild?.getAttribute("data-card") !== top)
      this.top.replaceChildren(card(top, { plain: true }));
    this.deck.classList.toggle("spent", view.round > 0 && !view.deck);
    const size = ngettext("%(n)s card in the deck", "%(n)s cards in the deck", view.deck);
    this.deck.setAttribute("aria-label", top ? `${size}: ${cardName(top)}` : size);
  }
}
