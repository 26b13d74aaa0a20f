// Hints from the view alone. The twin of games/rules/klondike/hints.py.
import { best } from "../patience/cards.js";
import { FOUNDATION, reachable, Tableau, textOf, WASTE } from "./tableau.js";

/** @typedef {import("./tableau.js").Step} Step */

/**
 * @typedef {object} View
 * @property {{draw: number}} options
 * @property {string[][]} columns
 * @property {number[]} covered
 * @property {number[]} foundations
 * @property {string[]} waste
 * @property {number} stock
 * @property {string[]} seen_stock
 */

const POSITIONS = 4000;
const GLANCE_POSITIONS = 300;
const DRAW = { move: "draw", reason: "stock" };

/** @type {(step: Step, reason: string) => {move: string, reason: string}} */
const advice = (step, reason) => ({ move: textOf(step), reason });

/** @type {(view: View, budget?: number) => {move: string | null, reason: string}} */
export function advise(view, budget = POSITIONS) {
  const table = new Tableau(view);
  const top = view.waste.slice(-1).flatMap((card) => table.stepsOf(card, WASTE));
  const steps = [...table.columnSteps(), ...top];
  const homeward = steps.filter(({ target }) => target === FOUNDATION);
  const spare = homeward.find(({ card }) => table.isSpare(card));
  if (spare) return advice(spare, "foundation");
  const uncovering = steps.filter((step) => table.uncovers(step));
  const depth = (/** @type {Step} */ { source }) => [table.covered[source]];
  if (uncovering.length) return advice(best(uncovering, depth), "uncover");
  if (top.length) return advice(top[0], "waste");
  const unseen = view.stock > view.seen_stock.length;
  const waiting = unseen ? view.waste.slice(-1) : withinReach(view);
  if (!unseen && takesAny(table, waiting)) return DRAW;
  const { first, thorough } = preparation(table, waiting, !unseen, budget);
  if (first) return advice(first, "prepare");
  if (homeward.length) return advice(homeward[0], "foundation");
  return unseen ? DRAW : { move: null, reason: thorough ? "stuck" : "unsure" };
}

/** @type {(view: View) => boolean} */
export const isStuck = (view) =>
  view.stock === view.seen_stock.length && advise(view, GLANCE_POSITIONS).reason === "stuck";

/** @type {(table: Tableau, cards: string[]) => boolean} */
const takesAny = (table, cards) => cards.some((card) => table.targets(card).length);

/** @type {(view: View) => string[]} */
function withinReach({ waste, seen_stock: stock, options }) {
  const talon = [...waste, ...stock.toReversed()];
  return reachable(talon.length, waste.length, options.draw).map(({ place }) => talon[place]);
}

/**
 * The first of the fewest steps after which a card turns up or leaves the talon.
 * @param {Tableau} table
 * @param {string[]} waiting
 * @param {boolean} takesBack
 * @param {number} budget
 * @returns {{first: Step | null, thorough: boolean}}
 */
function preparation(table, waiting, takesBack, budget) {
  /** @type {{position: Tableau, first: Step | null}[]} */
  const queue = [{ position: table, first: null }];
  const seen = new Set([table.key]);
  for (let next = 0; next < Math.min(budget, queue.length); next++) {
    const { position, first } = queue[next];
    const steps = position.columnSteps();
    if (steps.some((step) => position.uncovers(step)) || takesAny(position, waiting)) {
      return { first, thorough: true };
    }
    const back = takesBack ? position.foundationSteps() : [];
    for (const step of [...steps, ...back.filter(({ card }) => !position.isSpare(card))]) {
      // A king going from one empty column to another.
      if (position.columns[step.target]?.length === 0 && position.liftsColumn(step)) continue;
      const after = position.after(step);
      if (seen.size < seen.add(after.key).size)
        queue.push({ position: after, first: first ?? step });
    }
  }
  return { first: null, thorough: queue.length <= budget };
}
