// The columns and foundations as a value. The twin of games/rules/klondike/layout.py.
import { RANK, RANKS, SUITS, topOf } from "../patience/cards.js";

export const FOUNDATION = -1;
export const WASTE = -2;
export const KING = 13;

/** @typedef {{card: string, source: number, target: number}} Step */

/** @type {(card: string) => number} */
export const suitOf = (card) => SUITS.indexOf(card[1]);

/** @type {(card: string) => boolean} */
const isRed = (card) => card[1] === "H" || card[1] === "D";

/** @type {(card: string, host: string) => boolean} */
export const goesOn = (card, host) => RANK[host] === RANK[card] + 1 && isRed(host) !== isRed(card);

/** @type {(step: Step) => string} */
export const textOf = ({ card, target }) =>
  `move ${card} ${target === FOUNDATION ? "f" : target + 1}`;

export class Tableau {
  /** @param {{columns: string[][], covered: number[], foundations: number[]}} piles */
  constructor({ columns, covered, foundations }) {
    this.columns = columns;
    this.covered = covered;
    this.foundations = foundations;
  }

  get key() {
    return `${this.columns.join("/")} ${this.covered} ${this.foundations}`;
  }

  get isWon() {
    return Math.min(...this.foundations) === KING;
  }

  /** @type {(card: string) => boolean} */
  isNextHome(card) {
    return this.foundations[suitOf(card)] === RANK[card] - 1;
  }

  /** @type {(card: string, alone?: boolean) => number[]} */
  targets(card, alone = true) {
    const found = alone && this.isNextHome(card) ? [FOUNDATION] : [];
    this.columns.forEach((column, index) => {
      if (column.length ? goesOn(card, topOf(column)) : RANK[card] === KING) found.push(index);
    });
    return found;
  }

  /** @type {(card: string, source: number, alone?: boolean) => Step[]} */
  stepsOf(card, source, alone = true) {
    return this.targets(card, alone).map((target) => ({ card, source, target }));
  }

  columnSteps() {
    const steps = [];
    for (const [source, column] of this.columns.entries()) {
      for (const card of column) steps.push(...this.stepsOf(card, source, card === topOf(column)));
    }
    return steps;
  }

  foundationSteps() {
    return this.foundations.flatMap((height, suit) =>
      height ? this.stepsOf(RANKS[height - 1] + SUITS[suit], FOUNDATION, false) : [],
    );
  }

  /** @type {(step: Step) => boolean} */
  liftsColumn({ card, source }) {
    return source >= 0 && this.columns[source][0] === card;
  }

  /** @type {(step: Step) => boolean} */
  uncovers(step) {
    return this.liftsColumn(step) && this.covered[step.source] > 0;
  }

  /**
   * Whether no card can need this one to lie on.
   * @type {(card: string) => boolean}
   */
  isSpare(card) {
    const needs = (/** @type {number} */ suit) =>
      RANK[card] - (isRed(`A${SUITS[suit]}`) === isRed(card) ? 2 : 1);
    return RANK[card] <= 2 || this.foundations.every((height, suit) => height >= needs(suit));
  }

  /**
   * The face-down cards are needed only if the step uncovers one.
   * @type {(step: Step, hidden?: string[][]) => Tableau}
   */
  after({ card, source, target }, hidden = []) {
    const [columns, covered] = [[...this.columns], [...this.covered]];
    const foundations = [...this.foundations];
    let run = [card];
    if (source >= 0) {
      const start = columns[source].indexOf(card);
      run = columns[source].slice(start);
      columns[source] = columns[source].slice(0, start);
      if (!start && covered[source]) columns[source] = [hidden[source][--covered[source]]];
    } else if (source === FOUNDATION) foundations[suitOf(card)]--;
    if (target === FOUNDATION) foundations[suitOf(card)]++;
    else columns[target] = [...columns[target], ...run];
    return new Tableau({ columns, covered, foundations });
  }
}

/**
 * The places in the talon, the waste and then the stock, that drawing can bring to the top.
 * @type {(size: number, turned: number, draw: number) => {place: number, draws: number}[]}
 */
export function reachable(size, turned, draw) {
  /** @type {number[]} */
  const tops = [];
  for (let top = turned; !tops.includes(top); top = top === size ? 0 : Math.min(top + draw, size)) {
    tops.push(top);
  }
  return tops.flatMap((top, draws) => (top ? [{ place: top - 1, draws }] : []));
}
