// One player's place at the table: their tower, sum and chips, and the moves aimed at it.
import { card, cardName } from "../../js/cards.js";
import { h, setStyle } from "../../js/dom.js";
import { gettext, ngettext } from "../../js/i18n.js";
import { change, chips, pointsOf, signed } from "./words.js";

function stateOf(view, seat) {
  if (view.status[seat] === "out") return gettext("out");
  if (view.status[seat] === "collapsed") return gettext("collapse");
  if (view.status[seat] === "stopped") return gettext("stop");
  return "";
}

function isGolden(view, seat, code, sum) {
  const aces = [...view.towers[seat], code].filter((held) => held[0] === "A").length;
  return aces >= 2 && (sum === 22 || view.options.golden_any);
}

export class Tower {
  constructor(seat, plate) {
    this.seat = seat;
    this.cards = h("div", { class: "tower-cards", role: "img" });
    this.sum = h("b", { class: "sum" });
    this.state = h("span", { class: "state" });
    this.chips = h("span", { class: "chip-count", role: "img" });
    this.held = h("span", { class: "held", role: "img" });
    this.gain = h("span", { class: "gain" });
    this.targets = h("div", { class: "targets" });
    this.element = h("div", { class: "tower", role: "group", "data-seat": seat },
      plate,
      h("div", { class: "tower-body" }, this.cards, h("div", { class: "score" }, this.sum, this.state)),
      h("div", { class: "gauge" }),
      h("div", { class: "belongings" }, this.chips, this.gain, this.held),
      this.targets);
  }

  show(view, name) {
    const { seat } = this;
    const tower = view.towers[seat];
    const gain = view.summary?.gains[seat];
    const onHonour = view.honour.includes(seat) && !view.summary;
    this.element.setAttribute("aria-label", name);
    Object.assign(this.element.dataset, { status: view.status[seat], turn: view.turn === seat, winner: view.summary?.winner === seat });
    setStyle(this.element, { "--fill": Math.max(0, Math.min(1, view.sums[seat] / 21)), "--count": tower.length });
    // Cards that are already there stay, so that one still in flight is not disturbed.
    if (this.shown?.some((code, index) => code !== tower[index]) || view.round !== this.round) this.cards.replaceChildren();
    for (let index = this.cards.children.length; index < tower.length; index++) {
      const code = tower[index];
      this.cards.append(h("span", { style: { "--index": index } }, card(code.replace("-", ""), { points: pointsOf(code) })));
    }
    [this.shown, this.round] = [tower, view.round];
    this.cards.setAttribute("aria-label", tower.map((code) => `${cardName(code.replace("-", ""))} (${signed(pointsOf(code))})`).join(", ") || gettext("an empty tower"));
    this.sum.textContent = signed(view.sums[seat]);
    this.state.textContent = stateOf(view, seat);
    this.chips.textContent = view.chips[seat];
    this.chips.setAttribute("aria-label", chips(view.chips[seat]));
    this.gain.textContent = onHonour ? gettext("on their honour") : gain ? `${gain > 0 ? "+" : ""}${signed(gain)}` : "";
    this.gain.dataset.kind = onHonour ? "honour" : gain > 0 ? "up" : "down";
    this.#showHeld(view);
  }

  #showHeld(view) {
    const open = view.seat === this.seat ? null : view.hands?.[this.seat];
    const count = view.hand_sizes[this.seat];
    this.held.classList.toggle("open", Boolean(open));
    this.held.replaceChildren(...(open ? open.map((code) => card(code, { plain: true })) : [card(null), count]));
    this.held.setAttribute("aria-label", open?.map(cardName).join(", ") || ngettext("%(n)s card in hand", "%(n)s cards in hand", count));
  }

  // A button for each way in which the selected card can land here, with its preview.
  offer(moves, view, name, play) {
    this.targets.replaceChildren(...moves.map((move) => {
      const [action, code] = move.split(" ");
      const before = view.sums[this.seat];
      const after = before + (action === "rollback" ? -6 : pointsOf(code));
      const label = { play: gettext("Play"), throw: gettext("Throw"), rollback: gettext("Roll back") }[action];
      const golden = isGolden(view, this.seat, code, after);
      const falls = after > 21 && !golden;
      const warning = golden ? gettext("golden!") : falls ? gettext("collapse") : "";
      return h("button", { class: falls ? "falls" : "gold", "data-move": move, "data-guard": true, "aria-label": `${label}. ${name}: ${change(before, after)} ${warning}`, onclick: () => play(move) },
        h("small", { class: "verb" }, label), h("small", { class: "step" }, after > before ? `+${after - before}` : "−6"),
        h("b", {}, change(before, after).replaceAll("\u00a0", " ")), warning && h("small", { class: "warning" }, warning));
    }));
    this.element.dataset.offers = moves.length;
  }
}
