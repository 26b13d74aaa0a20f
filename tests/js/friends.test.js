import "./page.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { counts } from "../../static/js/new-table/conditions.js";
import { toggleName } from "../../static/js/new-table/names.js";

const { challengePath, closingWords, roomLines } = await import("../../static/js/table/invited.js");
const { messengers } = await import("../../static/js/table/share.js");

test("a field that does not count has no say over another", () => {
  const conditions = { invite: { mode: ["friends"] }, seats: { invite: [""] } };
  const seatsCount = (given) => counts("seats", conditions, (name) => given[name] ?? "");
  assert.equal(seatsCount({ mode: "friends", invite: "Анна" }), false);
  assert.equal(seatsCount({ mode: "computer", invite: "Анна" }), true);
});

test("a tap adds a name, takes it out, or replaces the earliest", () => {
  assert.equal(toggleName("Анна ", "Вера", 5), "Анна, Вера");
  assert.equal(toggleName("анна,Вера", "Анна", 5), "Вера");
  assert.equal(toggleName("Анна", "Вера", 1), "Вера");
});

test("the waiting room lists every seat, and then those who will not come", () => {
  const invited = ["declined", "accepted", "open"].map((answer) => ({ name: answer, answer }));
  const players = [0, 2].map((seat) => ({ seat, name: `P${seat}` }));
  const lines = roomLines({ seats: 4, players, invited });
  const names = lines.map((line) => (line.player ?? line.invited)?.name);
  assert.deepEqual(names, ["P0", "open", "P2", undefined, "declined"]);
  assert.equal(closingWords({ invited }), "The challenge is declined.");
});

test("only a player challenges from a result, and only rivals with a profile", () => {
  const players = [true, false, true].map((profile, seat) => ({ seat, profile, name: `P${seat}` }));
  assert.equal(challengePath({ seat: 0, players }), "/challenge/?to=P2");
  assert.equal(challengePath({ seat: null, players }), null);
});

test("a messenger gets the link whole", () => {
  const { searchParams } = new URL(messengers("http://kon.local/t/a/", "A & B").Telegram);
  assert.deepEqual([...searchParams.values()], ["http://kon.local/t/a/", "A & B"]);
});
