// Klondike in words: events, refusals and hints.
import { cardText } from "../../js/cards.js";
import { gettext } from "../../js/i18n.js";
import { toColumn } from "../patience/words.js";

export const keys = gettext("Keys: arrows choose a card, Enter makes its best move, Space picks up and puts down. 1–7 are the columns, W the waste, F the foundation. D draws, A finishes, U undoes, H hints, T reads the table aloud.");

const toHome = (code) => gettext("%(card)s to its foundation", { card: cardText(code) });

export const whyFixed = () => gettext("Only the top card can be played.");

export function whyNowhere(code) {
  const details = { card: cardText(code) };
  if (code[0] === "K") return gettext("%(card)s has nowhere to go: a king needs an empty column.", details);
  return gettext("%(card)s has nowhere to go: it needs the next rank up, in the other colour.", details);
}

export function describe(event) {
  if (event.type === "draw") return gettext("From the stock: %(cards)s.", { cards: event.cards.map(cardText).join(" ") });
  if (event.type === "recycle") return gettext("The waste is turned over.");
  if (event.type === "finish") return { heading: true, text: gettext("Auto-finish") };
  if (event.type === "move" && event.to === "f") return `${toHome(event.cards[0])}.`;
}

export function explain(move, reason, piles) {
  if (move === "finish") return { text: gettext("The rest plays itself.") };
  if (move === "draw") return { to: "stock", text: piles[0].count ? gettext("Draw from the stock.") : gettext("Go through the stock again.") };
  const [, code, target] = move.split(" ");
  const { id, cards } = piles.find((pile) => pile.cards.includes(code));
  const details = { move: target === "f" ? toHome(code) : toColumn([code], target) };
  const text = {
    uncover: gettext("%(move)s: a card will turn up.", details),
    prepare: gettext("%(move)s: it prepares a useful move.", details),
  }[reason] ?? `${details.move}.`;
  return { from: { id, index: cards.indexOf(code) }, to: target === "f" ? `home-${code[1]}` : target, text };
}
