// How cards lie on one another. The twin of games/rules/spider/runs.py.
import { RANK, topOf } from "../patience/cards.js";

export const COLUMNS = 10;
export const FULL_RUN = 13;
export const RUNS = 8;

/** @typedef {{source: number, target: number, size: number}} Step */

/** @type {(step: Step) => string} */
export const textOf = ({ source, target, size }) => `move ${source + 1} ${target + 1} ${size}`;

/** @type {(card: string, host: string) => boolean} */
export const fits = (card, host) => RANK[host] === RANK[card] + 1;

/** @type {(card: string, host: string) => boolean} */
export const joins = (card, host) => fits(card, host) && card[1] === host[1];

/**
 * How many cards from the top can move together.
 * @type {(column: string[]) => number}
 */
export function runSize(column) {
  let first = Math.max(0, column.length - 1);
  while (first > 0 && joins(column[first], column[first - 1])) first--;
  return column.length - first;
}

/** @type {(columns: string[][]) => Step[]} */
export function stepsOf(columns) {
  const tops = columns.map((column) => RANK[topOf(column)] ?? 0);
  const steps = [];
  for (const [source, column] of columns.entries()) {
    const longest = runSize(column);
    for (const [target, top] of tops.entries()) {
      const gap = top - tops[source];
      if (!top) for (let size = longest; size; size--) steps.push({ source, target, size });
      else if (gap >= 1 && gap <= longest) steps.push({ source, target, size: gap });
    }
  }
  return steps;
}

/**
 * Whether an empty column forbids a deal.
 * @type {(columns: string[][], covered: number[]) => boolean}
 */
export const mustFill = (columns, covered) =>
  columns.some((column) => !column.length) &&
  covered.reduce((sum, count) => sum + count, columns.flat().length) >= COLUMNS;
