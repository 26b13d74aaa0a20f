// What the rules of both patiences share. In every pile the top card is last.

export const SUITS = [..."SHDC"];
export const RANKS = [..."A23456789TJQK"];
export const DECK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));

/** @type {Record<string, number>} */
export const RANK = Object.fromEntries(DECK.map((card) => [card, RANKS.indexOf(card[0]) + 1]));

/** @type {<T>(pile: T[]) => T} */
export const topOf = (pile) => pile[pile.length - 1];

/** @type {<T>(pile: T[]) => T} */
export const takeTop = (pile) => pile.splice(-1)[0];

/** @type {(one: number[], other: number[]) => number} */
const compare = (one, other) => one.reduce((order, part, at) => order || part - other[at], 0);

/**
 * The first of the items whose worth is the highest, as Python's `max` compares tuples.
 * @type {<T>(items: T[], worth: (item: T) => number[]) => T}
 */
export const best = (items, worth) =>
  items.reduce((chosen, item) => (compare(worth(item), worth(chosen)) > 0 ? item : chosen));

/** @type {(move: string) => string[]} */
export const wordsOf = (move) => move.trim().split(/\s+/);
