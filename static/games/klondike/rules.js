// Klondike's piles as the board lays them out, and where a tap sends a card.
import { rankLetter } from "../../js/cards.js";
import { gettext } from "../../js/i18n.js";
import { backs, columnPiles, isDealt, rankOf, suitUpTo } from "../patience/columns.js";
import { SUITS } from "../patience/cards.js";
import { goesOn } from "./tableau.js";

const SIGNS = "♠♥♦♣";

export const drawsQuickly = true;
export const stockMove = "draw";
export const receivers = ["column", "home"];
export const follows = (code, host) => Boolean(code && host) && goesOn(code, host);
export const moveText = (run, _from, to) => `move ${run[0]} ${to.kind === "home" ? "f" : to.id}`;

export function piles(view) {
  const { waste, options } = view;
  const stock = isDealt(view) ? view.stock : 52;
  const homeNames = [gettext("Foundation of spades"), gettext("Foundation of hearts"), gettext("Foundation of diamonds"), gettext("Foundation of clubs")];
  const topOnly = (cards) => ({ cards, down: 0, free: cards.length - (cards.at(-1) ? 1 : 0) });
  return [
    { id: "stock", kind: "stock", name: gettext("Stock"), cards: backs(stock), down: stock, free: stock, count: stock, mark: waste.length ? "↻" : "" },
    { id: "waste", kind: "waste", name: gettext("Waste"), ...topOnly(waste), fan: (at) => Math.max(0, at - Math.max(0, waste.length - options.draw)) * 0.46 },
    ...SUITS.map((suit, at) => ({ id: `home-${suit}`, kind: "home", name: homeNames[at], mark: `${SIGNS[at]}\ufe0e`, ...topOnly(suitUpTo(suit, view.foundations[at])) })),
    ...columnPiles(view, follows).map((pile) => ({ ...pile, mark: pile.cards.length ? "" : rankLetter("K") })),
  ];
}

// How good a place the pile is for the run; 0 if it does not take it.
export function worth(run, { id, kind, cards }) {
  const [code] = run;
  if (kind === "home") return run.length === 1 && id === `home-${code[1]}` && cards.length === rankOf(code) - 1 ? 2 : 0;
  return kind === "column" && (cards.length ? follows(code, cards.at(-1)) : code[0] === "K") ? 1 : 0;
}
