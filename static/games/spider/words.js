// Spider in words: events, refusals and hints.
import { cardText } from "../../js/cards.js";
import { gettext } from "../../js/i18n.js";
import { runText, toColumn } from "../patience/words.js";

export const keys = gettext("Keys: arrows choose a card, Enter makes its best move, Space picks up and puts down. 1–9 and 0 are the columns. D deals, U undoes, H hints, T reads the table aloud.");

export function whyFixed({ kind }) {
  if (kind === "home") return gettext("A finished run stays where it is.");
  return gettext("Only cards of one suit, in descending order, move together.");
}

export function whyNowhere(code) {
  const details = { card: cardText(code) };
  if (code[0] === "K") return gettext("%(card)s has nowhere to go: a king needs an empty column.", details);
  return gettext("%(card)s has nowhere to go: it needs the next rank up, or an empty column.", details);
}

export function describe(event) {
  if (event.type === "row") return gettext("Dealt: %(cards)s.", { cards: event.cards.map(cardText).join(" ") });
  if (event.type === "run") return gettext("The run %(cards)s is complete!", { cards: runText([`K${event.suit}`, `A${event.suit}`]) });
}

export function explain(move, reason, piles) {
  if (move === "deal") return { to: "stock", text: gettext("Time for a deal.") };
  const [, id, to, size] = move.split(" ");
  const { cards } = piles.find((pile) => pile.id === id);
  const details = { move: toColumn(cards.slice(-size), to) };
  const text = {
    run: gettext("%(move)s: it completes a run.", details),
    join: gettext("%(move)s, onto its own suit.", details),
    uncover: gettext("%(move)s: a card will turn up.", details),
    prepare: gettext("%(move)s: it prepares a useful move.", details),
    fill: gettext("%(move)s, so that you can deal.", details),
  }[reason] ?? `${details.move}.`;
  return { from: { id, index: cards.length - size }, to, text };
}
