import assert from "node:assert/strict";
import { test } from "node:test";
import { changesTo } from "../../static/js/table/chat_lines.js";

const first = { id: 1, name: "Анна" };
const second = { id: 2, name: "Борис" };
const shown = new Map([[1, first]]);

test("a line heard twice is drawn once", () => {
  assert.deepEqual(changesTo(shown, [first, second], []), {
    fresh: [second],
    drawn: [second],
    removed: [],
  });
});

test("only hidden lines that are on the page are removed", () => {
  assert.deepEqual(changesTo(shown, [], [1, 7]).removed, [1]);
});

test("a line whose author was renamed is redrawn, and is no news", () => {
  const renamed = { id: 1, name: "Игрок 7" };
  assert.deepEqual(changesTo(shown, [renamed], []), { fresh: [], drawn: [renamed], removed: [1] });
});
