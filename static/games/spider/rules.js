// As much of Spider as the board needs to answer at once. The server has the last word.
import { gettext } from "../../js/i18n.js";
import { backs, columnPiles, isDealt, rankOf, runSize, suitUpTo, uncover } from "../patience/columns.js";

const [COLUMNS, RUNS, FULL_RUN] = [10, 8, 13];
const fits = (code, host) => Boolean(code && host) && rankOf(host) === rankOf(code) + 1;

export const stockMove = "deal";
export const receivers = ["column"];
export const follows = (code, host) => fits(code, host) && code[1] === host[1];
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

function deal(view) {
  const onTable = view.columns.flat().length + view.covered.reduce((sum, count) => sum + count);
  if (!view.deals || (view.columns.some((faces) => !faces.length) && onTable >= COLUMNS)) return null;
  return { ...view, deals: view.deals - 1, columns: view.columns.map((faces) => [...faces, null]) };
}

function move(view, from, to, size) {
  const [source, target] = [view.columns[from - 1], view.columns[to - 1]];
  if (source === target || size > runSize(source, follows) || (target.length && !fits(source.at(-size), target.at(-1)))) return null;
  target.push(...source.splice(-size));
  if (runSize(target, follows) === FULL_RUN) view.completed.push(target.splice(-FULL_RUN)[0][1]);
  return uncover(view);
}

export function predict(before, text) {
  const view = { ...structuredClone(before), moves: before.moves + 1 };
  return text === "deal" ? deal(view) : move(view, ...text.split(" ").slice(1).map(Number));
}
