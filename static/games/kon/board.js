// Kon's board: rivals' towers, the deck and the pot, my tower, my hand and my two buttons.
import { card, cardName } from "../../js/cards.js";
import { animate, flyFrom, h } from "../../js/dom.js";
import { gettext, ngettext } from "../../js/i18n.js";
import { Tower } from "./tower.js";
import { adviceText, chips, describe, pointsOf, signed, summarise, tip } from "./words.js";

const TAUGHT = "kon-taught";
const RANK_POINTS = [2, 3, 4, 6, 7, 8, 9, 10, 11];

// The share of the cards that I cannot see which would bring my tower down.
function flipRisk(view) {
  const standing = view.towers.filter((_, seat) => view.status[seat] !== "collapsed").flat();
  const seen = [...view.hand, ...view.discard, ...standing].map((code) => pointsOf(code.replace("-", "")));
  const sum = view.sums[view.seat];
  const hasAce = view.towers[view.seat].some((code) => code[0] === "A");
  const canRescue = view.options.rescue && view.hand.some((code) => code[0] === "6");
  const falls = (points) => sum + points > (canRescue ? 27 : 21) && !(points === 11 && hasAce && (sum === 11 || view.options.golden_any));
  const pool = view.deck ? RANK_POINTS.flatMap((points) => Array(4 - seen.filter((other) => other === points).length).fill(points)) : view.discard.map(pointsOf);
  return pool.length ? Math.round((100 * pool.filter(falls).length) / pool.length) : 0;
}

function remembered(key, value) {
  try {
    return value ? localStorage.setItem(key, value) : localStorage.getItem(key);
  } catch {
    return null;
  }
}

class KonBoard {
  handles = ["rush", "ready"];
  keys = gettext("Keys: F flips, S stops, 1–9 pick a card, Tab and Enter choose its tower, H hints, T reads the table aloud.");
  towers = [];
  selected = null;

  constructor(root, host) {
    this.host = host;
    this.teaching = host.live && !remembered(TAUGHT);
    const button = (name, kind, label, work) => h("button", { class: kind, "data-do": name, "data-guard": true, onclick: work }, h("span", {}, label), h("small"));
    this.flip = button("flip", "gold", gettext("Flip"), () => this.play("flip"));
    this.stop = button("stop", "ivory", gettext("Stop"), () => this.play("stop"));
    this.rush = button("rush", "on-felt", gettext("Skip to the end"), () => host.act("rush"));
    this.next = button("ready", "primary", gettext("Next"), () => host.act("ready"));
    this.rivals = h("div", { class: "rivals" });
    this.deck = h("div", { class: "deck", role: "img" });
    this.pot = h("div", { class: "pot", role: "img" });
    this.round = h("div", { class: "round" });
    this.own = h("div", { class: "own" });
    this.hand = h("div", { class: "hand", role: "group", "aria-label": gettext("Your hand") });
    this.summaryText = h("div", { class: "grow" });
    this.summary = h("div", { class: "summary", hidden: true }, this.summaryText, this.next);
    this.actions = h("div", { class: "actions", hidden: !host.live }, this.flip, this.stop, this.rush);
    this.element = h("div", { class: "kon" },
      this.rivals, h("div", { class: "middle" }, this.deck, this.pot, this.round), host.status, this.own,
      h("div", { class: "controls" }, this.hand, this.actions, this.summary));
    root.append(this.element);
  }

  describe = (event, frame) => describe(event, this.#me(frame), this.host.nameOf);

  // Whose moves are told as "yours": nobody's in a replay, or once I have left the game.
  #me = (frame) => (this.host.live && !frame.players[frame.seat]?.left ? frame.seat : null);

  prompt(frame) {
    if (frame.view.summary) return gettext("The round is over");
    if (!frame.legal.length) return null;
    return this.teaching && frame.kind !== "ranked" ? `${gettext("Your turn")}. ${tip(frame.view, frame.legal, this.selected, flipRisk(frame.view))}` : null;
  }

  show(frame, { animate: moving }) {
    const { view } = frame;
    const cardsWere = new Map([...this.hand.children].map((held) => [held.dataset.card, held.getBoundingClientRect()]));
    const hadFocus = this.element.contains(document.activeElement);
    if (frame.length !== this.frame?.length) this.selected = this.hinted = null;
    if (frame.seat !== this.frame?.seat || !this.towers.length) this.#seatEverybody(frame);
    this.frame = frame;
    this.towers.forEach((tower, seat) => tower.show(view, this.host.nameOf(seat)));
    this.#showMiddle(view);
    this.#showHand(view);
    this.#showChoices();
    this.#showSummary(frame);
    if (hadFocus && !this.#focusIsUsable()) (this.next.checkVisibility() ? this.next : this.flip).focus({ preventScroll: true });
    if (moving) frame.events.forEach((event) => this.#animate(event, cardsWere));
    if (frame.status === "finished" && this.host.live && frame.seat !== null) remembered(TAUGHT, "yes");
  }

  #focusIsUsable = () => this.element.contains(document.activeElement) && document.activeElement.checkVisibility();

  #seatEverybody(frame) {
    const bottom = frame.seat ?? 0;
    this.towers = frame.view.chips.map((_, seat) => new Tower(seat, this.host.plate(seat)));
    const others = this.towers.map((_, step) => this.towers[(bottom + step) % frame.seats]).slice(1);
    this.rivals.replaceChildren(...others.map((tower) => tower.element));
    this.own.replaceChildren(this.towers[bottom].element);
    Object.assign(this.element.dataset, { rivals: others.length, watching: frame.seat === null });
  }

  #showMiddle(view) {
    this.deck.replaceChildren(card(view.top?.[0] ?? null), h("span", {}, view.deck));
    this.deck.setAttribute("aria-label", ngettext("%(n)s card in the deck", "%(n)s cards in the deck", view.deck));
    const pile = Array.from({ length: Math.min(view.pot, 6) }, (_, index) => h("i", { style: { "--index": index } }));
    this.pot.replaceChildren(h("span", { class: "pile" }, pile), h("span", {}, h("small", {}, gettext("pot")), h("b", {}, view.pot)));
    this.pot.setAttribute("aria-label", gettext("In the pot: %(chips)s", { chips: chips(view.pot) }));
    this.round.replaceChildren(h("span", {}, gettext("Round %(round)s", { round: Math.max(1, view.round) })), h("span", {}, gettext("ante %(ante)s", view)));
  }

  #showHand(view) {
    const sorted = view.hand.toSorted((a, b) => pointsOf(a) - pointsOf(b));
    if (String(sorted) === this.hand.dataset.held) return;
    this.hand.dataset.held = sorted;
    this.hand.classList.toggle("crowded", sorted.length > 6);
    this.hand.replaceChildren(...sorted.map((code) => h("button", { "data-card": code, "data-guard": true, "aria-label": `${cardName(code)}, +${pointsOf(code)}`, onclick: (event) => this.select(code, event.detail === 0) }, card(code, { points: pointsOf(code) }))));
  }

  #showChoices() {
    const { view, legal, can } = this.frame;
    const aimed = legal.filter((move) => this.selected && move.split(" ")[1] === this.selected);
    for (const tower of this.towers) {
      const here = aimed.filter((move) => Number(move.split(" ")[2] ?? view.seat) === tower.seat);
      tower.offer(here, view, this.host.nameOf(tower.seat), (move) => this.play(move));
    }
    for (const held of this.hand.children) {
      held.setAttribute("aria-pressed", held.dataset.card === this.selected);
      held.setAttribute("aria-disabled", !legal.length);
    }
    this.flip.setAttribute("aria-disabled", !legal.includes("flip"));
    this.stop.setAttribute("aria-disabled", !legal.includes("stop"));
    const inRound = view.status[view.seat] === "playing" && view.round > 0;
    const risk = inRound ? flipRisk(view) : null;
    const counts = this.frame.kind !== "ranked" && inRound;
    this.flip.lastChild.textContent = !counts ? "" : risk ? gettext("risk %(risk)s%", { risk }) : gettext("no risk");
    this.stop.lastChild.textContent = inRound ? gettext("on %(sum)s", { sum: signed(view.sums[view.seat]) }) : "";
    this.rush.hidden = !can.includes("rush");
    for (const old of this.element.querySelectorAll(".hinted")) old.classList.remove("hinted");
    if (this.hinted) this.element.querySelector(`[data-move="${this.hinted}"], [data-do="${this.hinted}"]`)?.classList.add("hinted");
  }

  #showSummary(frame) {
    const { summary, sums } = frame.view;
    this.summary.hidden = !summary;
    this.hand.inert = this.actions.inert = Boolean(summary);
    if (!summary) return;
    const { title, reasons } = summarise(summary, sums, this.#me(frame), this.host.nameOf);
    this.summaryText.replaceChildren(h("h2", {}, title), h("p", {}, reasons.join(" ")));
    this.next.hidden = !frame.can.includes("ready");
  }

  #animate(event, cardsWere) {
    const { sound } = this.host;
    const tower = this.towers[event.target ?? event.seat];
    if (event.type === "deal") {
      [...this.hand.children].forEach((held, index) => flyFrom(held, this.deck, { delay: index * 70 }));
      sound("card");
    } else if (event.type === "draw") {
      flyFrom(this.hand.querySelector(`button[data-card="${event.card}"]`) ?? tower.held.firstChild, this.deck, { delay: 200 });
    } else if (event.card) {
      const from = event.type === "flip" ? this.deck : (cardsWere.get(event.card) ?? this.towers[event.seat].held);
      flyFrom(tower.cards.querySelector(`[data-card="${event.card}"]`)?.parentNode, from);
      animate(tower.sum, [{ scale: 1.35 }, { scale: 1 }], { duration: 350, delay: 150, fill: "none" });
      sound("card");
    } else if (event.type === "collapse") {
      animate(tower.cards, { rotate: ["0deg", "-5deg", "4deg", "-2deg", "0deg"] }, { duration: 450, delay: 280 });
      sound("crash");
    } else if (event.type === "stop") {
      animate(tower.state, [{ scale: 1.8 }, { scale: 1 }], { duration: 200 });
      sound("piece");
    } else if (event.type === "round" && event.winner !== null) {
      flyFrom(this.towers[event.winner].chips, this.pot, { duration: 600, delay: 250, fill: "none" });
      sound("chips");
    }
  }

  select(code, byKeyboard = false) {
    if (!this.frame.legal.length) return;
    this.selected = this.selected === code ? null : code;
    this.#showChoices();
    if (this.teaching) this.host.refreshPrompt();
    if (byKeyboard) (this.own.querySelector(".targets button") ?? this.hand.querySelector(`[data-card="${code}"]`))?.focus();
  }

  play(move) {
    if (this.frame.legal.includes(move)) this.host.move(move);
  }

  showHint({ move }) {
    this.hinted = move;
    this.selected = move.split(" ")[1] ?? null;
    this.#showChoices();
    this.host.toast(adviceText(move, this.frame.view, this.host.nameOf));
  }

  key(event) {
    if (event.repeat || !this.host.settled()) return;
    const held = this.hand.children[Number(event.code.match(/^Digit([1-9])$/)?.[1]) - 1];
    if (held) this.select(held.dataset.card, true);
    else if (event.code === "KeyF") this.play("flip");
    else if (event.code === "KeyS") this.play("stop");
    else if (event.code === "KeyT") this.host.say(this.#tableInWords());
    else if (event.code === "Escape" && this.selected) this.select(this.selected, true);
  }

  #tableInWords() {
    const { view } = this.frame;
    const towers = this.towers.map(({ seat, state }) => `${this.host.nameOf(seat)}: ${signed(view.sums[seat])} ${state.textContent}, ${chips(view.chips[seat])}.`);
    return [`${this.pot.getAttribute("aria-label")}.`, ...towers, `${gettext("Your hand")}: ${view.hand.map(cardName).join(", ")}.`].join(" ");
  }
}

export const createBoard = (root, host) => new KonBoard(root, host);
