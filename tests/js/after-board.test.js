import assert from "node:assert/strict";
import { test } from "node:test";
import { afterBoard } from "../../static/js/table/after-board.js";

const OWN = { onDevice: true, own: true, status: "playing" };

test("the words about quick moves on the device follow together", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const told = [];
  for (const move of [1, 2]) afterBoard(OWN, () => told.push(move));
  assert.deepEqual(told, []);
  t.mock.timers.tick(220);
  assert.deepEqual(told, [1, 2]);
});

test("any other frame is told at once, after what was waiting", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  for (const other of [{ own: false }, { onDevice: undefined }, { status: "finished" }]) {
    const told = [];
    afterBoard(OWN, () => told.push("move"));
    afterBoard({ ...OWN, ...other }, () => told.push("other"));
    assert.deepEqual(told, ["move", "other"]);
    t.mock.timers.tick(220);
    assert.deepEqual(told, ["move", "other"]);
  }
});
