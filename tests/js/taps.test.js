import assert from "node:assert/strict";
import { test } from "node:test";
import { atMostEvery, guardTaps } from "../../static/js/lobby/taps.js";

test("a run of changes shows the first at once and the last after the pause", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const shown = [];
  const show = atMostEvery(1000, (value) => shown.push(value));
  for (const value of [1, 2, 3]) show(value);
  assert.deepEqual(shown, [1]);
  t.mock.timers.tick(1000);
  t.mock.timers.tick(1000);
  show(4);
  assert.deepEqual(shown, [1, 3, 4]);
});

test("a tap just after the buttons have moved does nothing", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  let now = 0;
  t.mock.method(performance, "now", () => now);
  const element = Object.assign(new EventTarget(), { setAttribute() {}, removeAttribute() {} });
  const tap = () => element.dispatchEvent(new Event("click", { cancelable: true }));
  const moved = guardTaps(element);
  assert.equal(tap(), true);
  moved();
  assert.equal(tap(), false);
  now = 500;
  assert.equal(tap(), true);
});
