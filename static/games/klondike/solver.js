// A depth-first solver that sees every card. The twin of games/rules/klondike/solver.py.
import { RANK } from "../patience/cards.js";
import { tableauOf, talonOf } from "./state.js";
import { FOUNDATION, KING, reachable, textOf, WASTE } from "./tableau.js";

/** @typedef {import("./tableau.js").Step} Step */
/** @typedef {import("./tableau.js").Tableau} Tableau */
/** @typedef {{table: Tableau, talon: string[], turned: number}} Place */
/** @typedef {{draws: number, step: Step}} Play */

const POSITIONS = 1500;

/**
 * Moves that win, or null if none were found.
 * @type {(state: import("./state.js").State) => string[] | null}
 */
export function solve(state) {
  const { draw } = state.options;
  const root = { table: tableauOf(state), talon: talonOf(state), turned: state.waste.length };
  const stack = [{ ...root, plays: playsFrom(root, draw), moves: /** @type {string[]} */ ([]) }];
  const seen = new Set();
  while (stack.length && seen.size <= POSITIONS) {
    const node = stack[stack.length - 1];
    if (node.table.isWon) return stack.flatMap(({ moves }) => moves);
    const play = node.plays.shift();
    if (!play) {
      stack.pop();
      continue;
    }
    const { draws, step } = play;
    const table = node.table.after(step, state.hidden);
    const turned = step.source === WASTE ? node.talon.indexOf(step.card) : node.turned;
    const talon = node.talon.filter((card) => card !== step.card);
    const columns = [...new Set(table.columns.map(String))].sort();
    const key = `${columns.join("/")} ${talon} ${turned % draw && turned}`;
    if (seen.has(key)) continue;
    seen.add(key);
    const child = { table, talon, turned };
    const moves = [...Array(draws).fill("draw"), textOf(step)];
    stack.push({ ...child, plays: playsFrom(child, draw), moves });
  }
  return null;
}

/** @type {(place: Place, draw: number) => Play[]} */
function playsFrom({ table, talon, turned }, draw) {
  const steps = table.columnSteps().filter((step) => hasAPoint(table, step));
  const plays = steps.map((step) => ({ draws: 0, step }));
  for (const { place, draws } of reachable(talon.length, turned, draw)) {
    plays.push(...table.stepsOf(talon[place], WASTE).map((step) => ({ draws, step })));
  }
  // Drawing three, taking even a spare card from the talon changes what can be reached.
  const forced = plays.find(
    ({ step: { card, source, target } }) =>
      target === FOUNDATION && (draw === 1 || source !== WASTE) && table.isSpare(card),
  );
  if (forced) return [forced];
  const rated = plays.map((play) => ({ ...play, worth: promise(table, play.step) }));
  return rated.sort((one, other) => other.worth - one.worth);
}

/** @type {(table: Tableau, step: Step) => boolean} */
function hasAPoint(table, step) {
  if (step.target === FOUNDATION || table.uncovers(step)) return true;
  if (table.liftsColumn(step)) return RANK[step.card] !== KING;
  const column = table.columns[step.source];
  return table.isNextHome(column[column.indexOf(step.card) - 1]);
}

/** @type {(table: Tableau, step: Step) => number} */
function promise(table, step) {
  if (table.uncovers(step)) return 10 + table.covered[step.source];
  if (step.target === FOUNDATION) return 3;
  if (step.source !== WASTE) return 1;
  const after = table.after(step);
  const opens = table.columns.some(
    (column, at) => table.covered[at] && after.targets(column[0], false).includes(step.target),
  );
  return opens ? 5 : 2;
}
