// What both patiences say.
import { cardName, cardText } from "../../js/cards.js";
import { gettext, ngettext } from "../../js/i18n.js";

export const columnName = (number) => gettext("Column %(number)s", { number });
export const runText = (cards) => (cards.length > 1 ? `${cardText(cards[0])}…${cardText(cards.at(-1))}` : cardText(cards[0]));
export const toColumn = (cards, number) => gettext("%(cards)s to column %(number)s", { cards: runText(cards), number });

export function pileInWords({ name, kind, cards, down, count }) {
  if (!cards.length) return `${name}: ${gettext("empty")}`;
  if (kind === "stock") return `${name}: ${count}`;
  const faces = cards.slice(kind === "column" ? down : -1).filter(Boolean).map(cardName);
  const backs = down ? [ngettext("%(n)s card face down", "%(n)s cards face down", down)] : [];
  return `${name}: ${[...backs, ...faces].join(", ")}`;
}

export function describe(event) {
  switch (event.type) {
    case "deal":
      return gettext("The cards are laid out.");
    case "move":
      return `${toColumn(event.cards, event.to)}.`;
    case "turn":
      return gettext("%(card)s turns up.", { card: cardText(event.card) });
    case "won":
      return gettext("The patience has come out!");
  }
}
