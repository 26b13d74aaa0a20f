// Spider's piles as the board lays them out, and where a tap sends a card.
import { gettext } from "../../js/i18n.js";
import { backs, columnPiles, isDealt, runSize, suitUpTo } from "../patience/columns.js";
import { COLUMNS, fits, FULL_RUN, joins, RUNS } from "./runs.js";

export const stockMove = "deal";
export const receivers = ["column"];
export const follows = joins;
export const moveText = (run, from, to) => `move ${from.id} ${to.id} ${run.length}`;

export function piles(view) {
  const stock = isDealt(view) ? view.deals * COLUMNS : RUNS * FULL_RUN;
  const home = (_, at) => {
    const cards = view.completed[at] ? suitUpTo(view.completed[at], FULL_RUN) : [];
    return { id: `home-${at + 1}`, kind: "home", name: gettext("Run %(number)s", { number: at + 1 }), cards, down: 0, free: cards.length };
  };
  return [
    { id: "stock", kind: "stock", name: gettext("Deals left"), cards: backs(stock), down: stock, free: stock, count: view.deals, fan: (at) => Math.min(4, Math.floor(at / COLUMNS)) * 0.2 },
    ...Array.from({ length: RUNS }, home),
    ...columnPiles(view, follows),
  ];
}

// How good a place the pile is for the run; 0 if it does not take it.
export function worth([code], { kind, cards }) {
  if (kind !== "column") return 0;
  if (!cards.length) return 1;
  if (follows(code, cards.at(-1))) return 3 + runSize(cards, follows);
  return fits(code, cards.at(-1)) ? 2 : 0;
}
