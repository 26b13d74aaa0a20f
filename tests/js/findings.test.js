import assert from "node:assert/strict";
import { test } from "node:test";
import * as findings from "../../static/js/replay/findings.js";

const move = (at, grade, cost) => ({ at, grade, cost });
const review = {
  moves: [
    move(0, "inaccuracy", 0.05),
    move(2, "best", 0),
    move(4, "mistake", 0.1),
    move(6, "blunder", 0.4),
    move(8, "inaccuracy", 0.06),
  ],
  chances: [
    [0, 0.4],
    [2, 0.7],
  ],
  split: null,
};

test("the highlights are the three costliest mistakes, in the order of play", () => {
  assert.deepEqual(findings.highlights(review).map(findings.placeOf), [5, 7, 9]);
});

test("the next mistake skips good moves and the one on the board", () => {
  const next = [0, 1, 9].map((place) => findings.mistakeAfter(review, place)?.at);
  assert.deepEqual(next, [0, 4, undefined]);
});

test("a place with no chance of its own keeps the one before", () => {
  assert.deepEqual(findings.chancesByPlace(review, 4), [0.5, 0.4, 0.4, 0.7, 0.7]);
});

test("a tap goes to the nearest mistake in reach, and never off the chart", () => {
  const under = (x) => findings.placeUnder(x, 200, 100, [20, 26], 10);
  assert.deepEqual([33, 48, 100, -30, 999].map(under), [20, 26, 50, 0, 100]);
});

test("small shares keep a decimal, and points their sign", () => {
  assert.deepEqual([findings.percent(0.006, "ru"), findings.percent(0.234, "en")], ["0,6%", "23%"]);
  assert.deepEqual([0.121, -0.3, -0.001].map(findings.signedPoints), ["+12", "−30", "0"]);
});
