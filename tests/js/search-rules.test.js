import assert from "node:assert/strict";
import { test } from "node:test";
import {
  acceptsUnasked,
  goesToTable,
  minutesAndSeconds,
} from "../../static/js/lobby/search-rules.js";

const asked = { status: "asked", page: "/ranked/kon/", call: "one" };
const watching = { path: "/ranked/kon/", inView: true, idleSeconds: 5, sinceYes: Infinity };
const browsing = { ...watching, path: "/rules/kon/" };

test("only a player who is watching the search is not asked", () => {
  assert.equal(acceptsUnasked(asked, watching), true);
  assert.equal(acceptsUnasked(asked, browsing), false);
  assert.equal(acceptsUnasked(asked, { ...watching, inView: false }), false);
  assert.equal(acceptsUnasked(asked, { ...watching, idleSeconds: 600 }), false);
  assert.equal(acceptsUnasked({ ...asked, status: "searching" }, watching), false);
});

test("a yes holds for a moment, and never for a guest's unranked game", () => {
  assert.equal(acceptsUnasked(asked, { ...browsing, sinceYes: 20 }), true);
  assert.equal(acceptsUnasked(asked, { ...browsing, sinceYes: 40 }), false);
  assert.equal(acceptsUnasked({ ...asked, from_guest: true }, { ...watching, sinceYes: 1 }), false);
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

test("the wait is shown in minutes and seconds", () => {
  assert.deepEqual([-1, 9.9, 754].map(minutesAndSeconds), ["0:00", "0:09", "12:34"]);
});
