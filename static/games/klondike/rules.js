// As much of Klondike as the board needs to answer at once. The server has the last word.
import { rankLetter } from "../../js/cards.js";
import { gettext } from "../../js/i18n.js";
import { backs, columnPiles, isDealt, rankOf, suitUpTo, uncover } from "../patience/columns.js";

const SUITS = [..."SHDC"];
const SIGNS = "♠♥♦♣";
const isRed = (code) => "HD".includes(code[1]);

export const drawsQuickly = true;
export const stockMove = "draw";
export const receivers = ["column", "home"];
export const follows = (code, host) => Boolean(code && host) && rankOf(host) === rankOf(code) + 1 && isRed(host) !== isRed(code);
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

function draw(view) {
  if (!view.stock) return view.waste.length ? { ...view, stock: view.waste.length, seen_stock: view.waste.toReversed(), waste: [] } : null;
  for (let left = Math.min(view.options.draw, view.stock); left; left--) {
    view.stock--;
    view.waste.push(view.seen_stock.pop() ?? null);
  }
  return view;
}

function move(view, code, target) {
  const all = piles(view);
  const suit = SUITS.indexOf(code[1]);
  const from = all.find(({ cards, free }) => cards.includes(code, free));
  const to = all.find(({ id }) => id === (target === "f" ? `home-${code[1]}` : target));
  const run = from?.cards.slice(from.cards.indexOf(code));
  if (!from || from === to || !worth(run, to)) return null;
  if (from.kind === "home") view.foundations[suit]--;
  else (from.kind === "waste" ? view.waste : view.columns[from.id - 1]).splice(-run.length);
  if (to.kind === "home") view.foundations[suit]++;
  else view.columns[to.id - 1].push(...run);
  return uncover(view);
}

export function predict(before, text) {
  const view = { ...structuredClone(before), moves: before.moves + 1 };
  const [verb, code, target] = text.split(" ");
  if (verb === "finish") return { ...view, columns: view.columns.map(() => []), foundations: SUITS.map(() => 13), waste: [], stock: 0, won: true };
  return verb === "draw" ? draw(view) : move(view, code, target);
}
