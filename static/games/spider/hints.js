// Hints from the view alone. The twin of games/rules/spider/hints.py.
import { best, RANK, topOf } from "../patience/cards.js";
import { COLUMNS, FULL_RUN, fits, joins, mustFill, runSize, stepsOf, textOf } from "./runs.js";

/** @typedef {import("./runs.js").Step} Step */
/** @typedef {{columns: string[][], covered: number[], deals: number}} View */

const POSITIONS = 200;

/** @type {(step: Step, reason: string) => {move: string, reason: string}} */
const advice = (step, reason) => ({ move: textOf(step), reason });

/** @type {(view: View) => {move: string | null, reason: string}} */
export function hint({ columns, covered, deals }) {
  const moves = sensible(columns);
  const completing = moves.find((step) => completes(columns, step));
  if (completing) return advice(completing, "run");
  // High cards go first: moved later, they would have lower ones in their way.
  const worth = (/** @type {Step} */ step) => [
    joined(columns, step),
    Number(columns[step.target].length > 0),
    RANK[lifted(columns, step).card],
    -covered[step.source],
  ];
  if (!(deals && needsEveryRun(columns, covered))) {
    const gaining = moves.filter((step) => gains(columns, covered, step));
    if (gaining.length) {
      const step = best(gaining, worth);
      return advice(step, uncovers(columns, covered, step) ? "uncover" : "join");
    }
    const first = preparation(columns, covered);
    if (first) return advice(first, "prepare");
    const tidying = moves.filter((step) => tidies(columns, step));
    if (tidying.length) return advice(best(tidying, worth), "tidy");
  }
  if (!deals) return { move: null, reason: "stuck" };
  if (!mustFill(columns, covered)) return { move: "deal", reason: "deal" };
  const fills = stepsOf(columns).filter(
    (step) => !columns[step.target].length && lifted(columns, step).under,
  );
  return advice(
    best(fills, (step) => worth(step).slice(0, 3)),
    "fill",
  );
}

/** @type {(view: View) => boolean} */
export const isStuck = (view) => !view.deals && hint(view).move === null;

/**
 * The lowest card that the step lifts, and the face-up card under it, if any.
 * @type {(columns: string[][], step: Step) => {card: string, under: string}}
 */
function lifted(columns, { source, size }) {
  const at = columns[source].length - size;
  return { card: columns[source][at], under: columns[source][at - 1] };
}

/**
 * Steps that leave no fewer cards on their own suit, and use the first empty column.
 * @type {(columns: string[][]) => Step[]}
 */
function sensible(columns) {
  const firstEmpty = columns.findIndex((column) => !column.length);
  return stepsOf(columns).filter(
    (step) =>
      (columns[step.target].length || step.target === firstEmpty) && joined(columns, step) >= 0,
  );
}

/**
 * The change in the number of cards that lie on their own suit.
 * @type {(columns: string[][], step: Step) => number}
 */
function joined(columns, step) {
  const { card, under } = lifted(columns, step);
  return Number(joins(card, topOf(columns[step.target]))) - Number(joins(card, under));
}

/** @type {(columns: string[][], covered: number[], step: Step) => boolean} */
const uncovers = (columns, covered, { source, size }) =>
  size === columns[source].length && covered[source] > 0;

/** @type {(columns: string[][], step: Step) => boolean} */
const completes = (columns, step) =>
  RANK[topOf(columns[step.source])] === 1 &&
  runSize(after(columns, step)[step.target]) === FULL_RUN;

/** @type {(columns: string[][], covered: number[], step: Step) => boolean} */
const gains = (columns, covered, step) =>
  uncovers(columns, covered, step) || joined(columns, step) > 0 || completes(columns, step);

/**
 * Whether a run goes from a card that it does not fit to one that it does.
 * @type {(columns: string[][], step: Step) => boolean}
 */
function tidies(columns, step) {
  const { card, under } = lifted(columns, step);
  return Boolean(columns[step.target].length && under && !fits(card, under));
}

/**
 * The first of the fewest steps that lead to a gain.
 * @type {(columns: string[][], covered: number[]) => Step | null}
 */
function preparation(columns, covered) {
  /** @type {{position: string[][], first: Step | null}[]} */
  const queue = [{ position: columns, first: null }];
  const seen = new Set([columns.join("/")]);
  for (let next = 0; next < Math.min(POSITIONS, queue.length); next++) {
    const { position, first } = queue[next];
    for (const step of sensible(position)) {
      if (gains(position, covered, step)) return first;
      if (!lifted(position, step).under && !position[step.target].length) continue;
      // What lies beyond the budget would never be looked at.
      if (queue.length >= POSITIONS) continue;
      const moved = after(position, step);
      if (seen.size < seen.add(moved.join("/")).size) {
        queue.push({ position: moved, first: first ?? step });
      }
    }
  }
  return null;
}

/** @type {(columns: string[][], step: Step) => string[][]} */
function after(columns, { source, target, size }) {
  const moved = [...columns];
  moved[target] = [...columns[target], ...columns[source].slice(-size)];
  moved[source] = columns[source].slice(0, -size);
  return moved;
}

/**
 * Whether joining two runs would only force splitting one to fill the columns for a deal.
 * @type {(columns: string[][], covered: number[]) => boolean}
 */
function needsEveryRun(columns, covered) {
  const heads = columns.flatMap((cards) => cards.filter((card, at) => !joins(card, cards[at - 1])));
  return !covered.some(Boolean) && heads.length <= COLUMNS && COLUMNS <= columns.flat().length;
}
