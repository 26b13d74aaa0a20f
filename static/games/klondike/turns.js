// Klondike's moves, and why others are refused. The twin of games/rules/klondike/turns.py.
import { Refusal } from "../../js/device/refusal.js";
import { gettext } from "../../js/i18n.js";
import { best, DECK, RANK, takeTop, topOf, wordsOf } from "../patience/cards.js";
import { tableauOf, talonOf } from "./state.js";
import { FOUNDATION, reachable, suitOf, textOf, WASTE } from "./tableau.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./tableau.js").Step} Step */
/** @typedef {import("../../js/device/match.js").GameEvent} GameEvent */

/** @type {(pile: number) => string} */
const nameOf = (pile) => ({ [FOUNDATION]: "f", [WASTE]: "w" })[pile] ?? String(pile + 1);

/** @type {(state: State) => string[]} */
export function legal(state) {
  const table = tableauOf(state);
  const top = state.waste.slice(-1).flatMap((card) => table.stepsOf(card, WASTE));
  const moves = [...top, ...table.columnSteps(), ...table.foundationSteps()].map(textOf);
  if (state.stock.length || state.waste.length) moves.unshift("draw");
  if (finishingMoves(state).length) moves.push("finish");
  return moves.length ? moves : ["pass"];
}

/** @type {(state: State, text: string) => GameEvent[]} */
export function play(state, text) {
  const words = wordsOf(text);
  const [line, [, card, target]] = [words.join(" "), words];
  if (line === "draw") return [draw(state)];
  if (/^move \S+ [1-7f]$/.test(line) && DECK.includes(card)) {
    return move(state, card, target === "f" ? FOUNDATION : Number(target) - 1);
  }
  if (line === "finish") {
    const moves = finishingMoves(state);
    if (moves.length) return [{ type: "finish" }, ...moves.flatMap((each) => play(state, each))];
    throw new Refusal(
      gettext("The game cannot finish by itself yet: some cards still need your choice."),
    );
  }
  if (line === "pass") {
    if (legal(state)[0] === "pass") return [{ type: "pass" }];
    throw new Refusal(gettext("There is still a move to make in this patience."));
  }
  throw new Refusal(
    gettext("A move in Klondike looks like “draw”, “move 7H 3”, “move AS f” or “finish”."),
  );
}

/**
 * Draws and moves to the foundations that win, if every card is known and they suffice.
 * @type {(state: State) => string[]}
 */
function finishingMoves(state) {
  // Drawing three, whether a finish works would hint at the order of an unseen stock.
  const telling = state.stock.length > 0 && !state.recycled && state.options.draw > 1;
  if (telling || state.hidden.some((cards) => cards.length)) return [];
  const talon = talonOf(state);
  const moves = [];
  let [table, turned] = [tableauOf(state), state.waste.length];
  while (!table.isWon) {
    const places = reachable(talon.length, turned, state.options.draw);
    const ready = [
      ...table.columns.map((cards, source) => ({ draws: 0, card: topOf(cards), source })),
      ...places.map(({ place, draws }) => ({ draws, card: talon[place], source: WASTE })),
    ].filter(({ card }) => card && table.isNextHome(card));
    if (!ready.length) return [];
    const { draws, card, source } = best(ready, (one) => [
      -one.draws,
      one.source === WASTE ? 0 : -RANK[one.card],
      -one.card.charCodeAt(1),
    ]);
    if (source === WASTE) {
      turned = talon.indexOf(card);
      talon.splice(turned, 1);
    }
    const step = { card, source, target: FOUNDATION };
    moves.push(...Array(draws).fill("draw"), textOf(step));
    table = table.after(step);
  }
  return moves;
}

/** @type {(state: State) => GameEvent} */
function draw(state) {
  const { stock, waste } = state;
  if (!stock.length && !waste.length) {
    throw new Refusal(gettext("The stock and the waste are both empty."));
  }
  state.moves++;
  if (!stock.length) {
    Object.assign(state, { stock: waste.toReversed(), waste: [], recycled: true });
    return { type: "recycle", count: waste.length };
  }
  const cards = stock.splice(-state.options.draw).reverse();
  waste.push(...cards);
  return { type: "draw", cards };
}

/** @type {(state: State, card: string, target: number) => GameEvent[]} */
function move(state, card, target) {
  const source = sourceOf(state, card);
  const column = state.columns[source] ?? [card];
  const run = column.slice(column.indexOf(card));
  const [table, step] = [tableauOf(state), { card, source, target }];
  if (!table.targets(card, run.length === 1).includes(target)) {
    throw new Refusal(misfit(state, step, run));
  }
  const { columns, foundations } = table.after(step, state.hidden);
  Object.assign(state, { columns, foundations, moves: state.moves + 1 });
  if (source === WASTE) state.waste.pop();
  const moved = { type: "move", cards: run, from: nameOf(source), to: nameOf(target) };
  if (!table.uncovers(step)) return [moved];
  return [moved, { type: "turn", column: source + 1, card: takeTop(state.hidden[source]) }];
}

/** @type {(state: State, card: string) => number} */
function sourceOf({ columns, waste, foundations }, card) {
  const [column, height] = [columns.findIndex((c) => c.includes(card)), foundations[suitOf(card)]];
  if (column >= 0) return column;
  if (topOf(waste) === card) return WASTE;
  if (height === RANK[card]) return FOUNDATION;
  throw new Refusal(
    waste.includes(card) || height > RANK[card]
      ? gettext("Only the top card of the waste or of a foundation can be played.")
      : gettext("That card is not face up yet."),
  );
}

/** @type {(state: State, step: Step, run: string[]) => string} */
function misfit({ columns }, { card, source, target }, run) {
  if (source === target) return gettext("The card is already in that pile.");
  if (target === FOUNDATION) {
    return run.length > 1
      ? gettext("Cards go to a foundation one at a time.")
      : gettext("A foundation is built in one suit, in order from the ace.");
  }
  if (!columns[target].length) return gettext("Only a king goes on an empty column.");
  return RANK[topOf(columns[target])] === RANK[card] + 1
    ? gettext("Colours must alternate: red on black, black on red.")
    : gettext("A card goes only on the next higher rank.");
}
