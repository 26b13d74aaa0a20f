// Klondike as the device plays it. The twin of games/rules/klondike/game.py.
import { Draws } from "../../js/fair/draws.js";
import { DECK } from "../patience/cards.js";
import { advise, isStuck } from "./hints.js";
import { solve } from "./solver.js";
import { start, tableauOf } from "./state.js";

export { legal, play } from "./turns.js";
export { start };

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./state.js").Options} Options */

export const defaults = { draw: 1, winnable: false };

/** @type {(options: Options, seed: string) => string} */
export const dealOf = (_options, seed) => new Draws(seed).shuffle(DECK).join(" ");

/** @type {(options: Options) => boolean} */
export const isPicked = ({ winnable }) => winnable;

/** @type {(options: Options, deal: string) => boolean} */
export const suits = (options, deal) => !options.winnable || solve(start(options, deal)) !== null;

/** @type {(state: State) => boolean} */
export const isWon = (state) => tableauOf(state).isWon;

/** @param {State} state */
export function view(state) {
  const { options, waste, stock, moves } = state;
  const { columns, covered, foundations, isWon: won } = tableauOf(state);
  const talon = { waste, stock: stock.length, seen_stock: state.recycled ? stock : [] };
  const seen = { seat: 0, options, columns, covered, foundations, ...talon, moves, won };
  return { ...seen, stuck: !won && isStuck(seen) };
}

/** @type {(view: import("./hints.js").View, legal: string[]) => Record<string, any>} */
export const hint = (seen, legal) =>
  legal.includes("finish") ? { move: "finish", reason: "finish" } : advise(seen);
