// Spider as the device plays it. The twin of game.py, state.py and turns.py in games/rules/spider/.
import { Refusal } from "../../js/device/refusal.js";
import { Draws } from "../../js/fair/draws.js";
import { gettext } from "../../js/i18n.js";
import { DECK, takeTop, topOf, wordsOf } from "../patience/cards.js";
import { isStuck } from "./hints.js";
import { COLUMNS, FULL_RUN, fits, mustFill, RUNS, runSize, stepsOf, textOf } from "./runs.js";

export { hint } from "./hints.js";

/** @typedef {import("../../js/device/match.js").GameEvent} GameEvent */
/** @typedef {{suits: number}} Options */

/**
 * @typedef {object} State
 * @property {Options} options
 * @property {string[][]} columns
 * @property {string[][]} hidden
 * @property {string[]} stock
 * @property {string[]} completed The suit of each run that has left.
 * @property {number} moves
 */

const OPENING_CARDS = 54;

export const defaults = { suits: 1 };
export const isPicked = () => false;

/** @type {(options: Options, seed: string) => string} */
export function dealOf({ suits }, seed) {
  const pack = Array(RUNS / suits).fill(DECK.slice(0, suits * FULL_RUN));
  return new Draws(seed).shuffle(pack.flat()).join(" ");
}

/** @type {(options: Options, deal: string) => State} */
export function start(options, deal) {
  const cards = deal.split(" ");
  const stock = cards.splice(OPENING_CARDS).reverse();
  const hidden = Array.from({ length: COLUMNS }, (_, column) =>
    cards.filter((_card, at) => at % COLUMNS === column),
  );
  const columns = hidden.map((pile) => [takeTop(pile)]);
  return { options, columns, hidden, stock, completed: [], moves: 0 };
}

/** @type {(state: State) => boolean} */
export const isWon = ({ completed }) => completed.length === RUNS;

/** @type {(state: State) => number[]} */
const coveredOf = ({ hidden }) => hidden.map((cards) => cards.length);

/** @param {State} state */
export function view(state) {
  const { options, columns, completed, moves } = state;
  const [covered, deals, won] = [coveredOf(state), state.stock.length / COLUMNS, isWon(state)];
  const seen = { seat: 0, options, columns, covered, deals, completed, moves, won };
  return { ...seen, stuck: !won && isStuck(seen) };
}

/** @type {(state: State) => string[]} */
export function legal(state) {
  const moves = stepsOf(state.columns).map(textOf);
  if (state.stock.length && !mustFill(state.columns, coveredOf(state))) moves.push("deal");
  return moves.length ? moves : ["pass"];
}

/** @type {(state: State, text: string) => GameEvent[]} */
export function play(state, text) {
  const line = wordsOf(text).join(" ");
  if (line === "pass") {
    if (legal(state)[0] === "pass") return [{ type: "pass" }];
    throw new Refusal(gettext("There is still a move to make in this patience."));
  }
  const [, from, to, size] = line.match(/^move ([1-9]|10) ([1-9]|10) (\d+)$/)?.map(Number) ?? [];
  if (!from && line !== "deal") {
    throw new Refusal(
      gettext("A move in Spider is “deal” or “move FROM TO COUNT”, such as “move 3 10 2”."),
    );
  }
  const event = from ? move(state, from, to, size) : dealRow(state);
  state.moves++;
  return [event, ...state.columns.flatMap((_, index) => settle(state, index))];
}

/** @type {(state: State) => GameEvent} */
function dealRow(state) {
  if (!state.stock.length) throw new Refusal(gettext("All five deals have been made."));
  if (mustFill(state.columns, coveredOf(state))) {
    throw new Refusal(gettext("Fill every empty column before you deal."));
  }
  for (const column of state.columns) column.push(takeTop(state.stock));
  return { type: "row", cards: state.columns.map(topOf) };
}

/** @type {(state: State, from: number, to: number, size: number) => GameEvent} */
function move({ columns }, from, to, size) {
  const [source, target] = [columns[from - 1], columns[to - 1]];
  if (from === to) throw new Refusal(gettext("The card is already in that pile."));
  if (!size) throw new Refusal(gettext("Move at least one card."));
  if (size > source.length) {
    throw new Refusal(gettext("That column does not have so many face-up cards."));
  }
  if (size > runSize(source)) {
    throw new Refusal(gettext("Only cards of one suit, in descending order, move together."));
  }
  if (target.length && !fits(source[source.length - size], topOf(target))) {
    throw new Refusal(gettext("A card goes only on the next higher rank."));
  }
  const cards = source.splice(-size);
  target.push(...cards);
  return { type: "move", cards, from, to };
}

/** @type {(state: State, index: number) => GameEvent[]} */
function settle({ columns, hidden, completed }, index) {
  const column = columns[index];
  const events = [];
  if (runSize(column) === FULL_RUN) {
    completed.push(column.splice(-FULL_RUN)[0][1]);
    events.push({ type: "run", column: index + 1, suit: topOf(completed) });
  }
  if (hidden[index].length && !column.length) {
    column.push(takeTop(hidden[index]));
    events.push({ type: "turn", column: index + 1, card: column[0] });
  }
  return events;
}
