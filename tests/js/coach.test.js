import assert from "node:assert/strict";
import { test } from "node:test";
import { frameOf, resumeAt, thingsToTap } from "../../static/js/coach/frames.js";

test("a reloaded lesson goes on where it next waits, and starts anew from nonsense", () => {
  const steps = [{ asks: "flip" }, {}, {}, { asks: "stop" }];
  const stored = [null, "0", "1", "3", "4", "-2", "rubbish"];
  assert.deepEqual(
    stored.map((step) => resumeAt(steps, step)),
    [0, 0, 3, 3, 0, 0, 0],
  );
});

test("the arrow points at a card's target once it shows, and at the card before that", () => {
  assert.deepEqual(thingsToTap("stop"), ['[data-do="stop"]']);
  assert.deepEqual(thingsToTap("throw QH 1"), [
    '[data-move="throw QH 1"]',
    '.hand [data-card="QH"]',
  ]);
});

test("between rounds nobody moves, and the learner may go on", () => {
  const { turn, can, legal } = frameOf({ view: { seat: 0, turn: null, summary: {} } }, [{}, {}], 5);
  assert.deepEqual({ turn, can, legal }, { turn: [], can: ["ready"], legal: [] });
});
