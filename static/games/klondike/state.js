// The state of a game of Klondike, and its deal. The twin of games/rules/klondike/state.py.
import { takeTop } from "../patience/cards.js";
import { Tableau } from "./tableau.js";

/** @typedef {{draw: number, winnable: boolean}} Options */

/**
 * @typedef {object} State
 * @property {Options} options
 * @property {string[][]} columns
 * @property {string[][]} hidden
 * @property {number[]} foundations
 * @property {string[]} stock
 * @property {string[]} waste
 * @property {boolean} recycled
 * @property {number} moves
 */

const COLUMNS = 7;

/** @type {(options: Options, deal: string) => State} */
export function start(options, deal) {
  const stock = deal.split(" ").reverse();
  /** @type {string[][]} */
  const hidden = Array.from({ length: COLUMNS }, () => []);
  const columns = hidden.map((_, row) => {
    const face = takeTop(stock);
    for (const later of hidden.slice(row + 1)) later.push(takeTop(stock));
    return [face];
  });
  const foundations = [0, 0, 0, 0];
  return { options, columns, hidden, foundations, stock, waste: [], recycled: false, moves: 0 };
}

/** @type {(state: State) => Tableau} */
export const tableauOf = ({ columns, hidden, foundations }) =>
  new Tableau({ columns, foundations, covered: hidden.map((cards) => cards.length) });

/** @type {(state: State) => string[]} */
export const talonOf = ({ waste, stock }) => [...waste, ...stock.toReversed()];
