import assert from "node:assert/strict";
import { test } from "node:test";
import {
  acceptsUnasked,
  asClock,
  goesToTable,
  offersBots,
  requestOf,
} from "../../static/js/lobby/search-rules.js";

const asked = { status: "asked", call: "one" };
const watching = { watchesSearch: true, inView: true, idleSeconds: 5, sinceYes: Infinity };
const browsing = { ...watching, watchesSearch: false };

test("only a player who is watching the search is not asked", () => {
  assert.equal(acceptsUnasked(asked, watching), true);
  assert.equal(acceptsUnasked(asked, browsing), false);
  assert.equal(acceptsUnasked(asked, { ...watching, inView: false }), false);
  assert.equal(acceptsUnasked(asked, { ...watching, idleSeconds: 600 }), false);
  assert.equal(acceptsUnasked({ ...asked, status: "searching" }, watching), false);
});

test("a yes holds for a moment, and never for a table that the player did not ask for", () => {
  assert.equal(acceptsUnasked(asked, { ...browsing, sinceYes: 20 }), true);
  assert.equal(acceptsUnasked(asked, { ...browsing, sinceYes: 40 }), false);
  assert.equal(acceptsUnasked({ ...asked, needs_tap: true }, { ...watching, sinceYes: 1 }), false);
});

test("the tab in view or the one that answered goes to the table, once", () => {
  const seated = { status: "seated", table: "/t/a/", call: "one" };
  const hidden = { ...browsing, inView: false };
  assert.equal(goesToTable(seated, browsing, ""), true);
  assert.equal(goesToTable(seated, hidden, ""), false);
  assert.equal(goesToTable(seated, hidden, "one"), true);
  assert.equal(goesToTable(seated, { ...browsing, path: "/t/a/" }, "one"), false);
  assert.equal(goesToTable(asked, browsing, "one"), false);
});

test("bots are offered after the wait, until the player takes them or is asked", () => {
  const waiting = { status: "searching", waited: 15, bots_after: 20 };
  assert.deepEqual([offersBots(waiting, 4), offersBots(waiting, 5)], [false, true]);
  assert.equal(offersBots({ ...waiting, bots_after: null }, 60), false);
  assert.equal(offersBots({ ...waiting, status: "asked" }, 60), false);
});

test("a form that names only its games asks for any clock and size", () => {
  const form = new FormData();
  for (const game of ["kon", "chess"]) form.append("games", game);
  const any = { preset: "", seats: 0, clock: "", ranked_only: false };
  assert.deepEqual(requestOf(form), { games: ["kon", "chess"], ...any });
});

test("a time is shown with hours only when it has some", () => {
  assert.deepEqual([-1, 9.9, 754, 3725].map(asClock), ["0:00", "0:09", "12:34", "1:02:05"]);
});
