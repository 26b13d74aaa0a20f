import assert from "node:assert/strict";
import { test } from "node:test";
import { clockText } from "../../static/js/table/clock-text.js";
import { closingSound } from "../../static/js/table/closing-sound.js";
import { nextTable } from "../../static/js/table/next-table.js";
import { question } from "../../static/js/table/questions.js";
import { isSeries, scoreOrder } from "../../static/js/table/score.js";
import { warning } from "../../static/js/table/warnings.js";

const player = (seat, more) => ({ seat, online: true, owner: true, wins: 0, ...more });
const frame = (more) => ({
  status: "playing",
  seat: 0,
  seats: 2,
  length: 4,
  draws: 0,
  can: [],
  places: null,
  players: [player(0), player(1)],
  ...more,
});
const ask = (more) => question(frame(more), (seat) => ["Ann", "Boris"][seat]);
const actions = (asked) => asked.answers.map(({ action, value }) => [action, value]);

test("an ordinary turn asks nothing", () => {
  assert.equal(ask({ can: ["resign", "draw"] }), null);
});

test("a missing rival can be replaced, and that goes before an offer", () => {
  const asked = ask({
    can: ["replace", "decline"],
    waiting_for: { seat: 1, why: "absence", left: null },
    offer: { kind: "draw", seat: 0 },
  });
  assert.match(asked.text, /^Boris has been away/);
  assert.deepEqual(actions(asked), [["replace", 1]]);
});

test("a lost connection is counted down for the others only", () => {
  const waited = { waiting_for: { seat: 1, why: "connection", left: 21 } };
  assert.equal(ask(waited).seconds, 21);
  assert.equal(ask({ ...waited, seat: 1 }), null);
});

test("the first move's limit is counted down while the banks stand still", () => {
  const waited = { waiting_for: { seat: 0, why: "first_move", left: 90 } };
  assert.match(ask({ ...waited, clock: { bank: true } }).text, /void/);
  assert.equal(ask({ ...waited, clock: { bank: false } }), null);
});

test("a takeback says how many moves it removes", () => {
  const can = ["accept", "decline"];
  assert.match(ask({ can, offer: { kind: "undo", seat: 1, moves: 2 } }).text, /two moves/);
  assert.match(ask({ can, offer: { kind: "undo", seat: 1, moves: 1 } }).text, /their move/);
});

test("on one device an offer and a resignation name the side", () => {
  const offer = { kind: "draw", seat: 1 };
  assert.match(ask({ one_device: true, can: ["accept", "decline"], offer }).text, /^Black/);
  assert.deepEqual(actions(warning("resign", frame({ one_device: true, resigning: "loss" }))), [
    ["resign", 0],
    ["resign", 1],
  ]);
});

test("resigning warns of what it really costs", () => {
  const text = (resigning) => warning("resign", frame({ resigning })).text;
  assert.match(text("match"), /whole match/);
  assert.match(text("void_and_bar"), /void\. The search and ranked games will be closed/);
  assert.doesNotMatch(text("void_and_bar") + text("depart"), /lost/);
  assert.match(text("loss_and_bar"), /lost\. The search and ranked/);
  assert.match(warning("concede", frame({ concession: 2 })).text, /two points/);
  assert.equal(warning("restart", frame({ status: "finished" })), null);
});

test("a series begins with the second game, even after a draw", () => {
  assert.ok(!isSeries(frame({ places: [1, 1], draws: 1 })));
  assert.ok(!isSeries(frame({ places: [1, 2], players: [player(0, { wins: 1 }), player(1)] })));
  assert.ok(isSeries(frame({ draws: 1 })));
  assert.ok(isSeries(frame({ players: [player(0), player(1, { wins: 1 })] })));
});

test("the score follows the people at one device, whoever is to move", () => {
  const players = [player(0, { owner: false }), player(1)];
  const order = scoreOrder(frame({ one_device: true, players }));
  assert.deepEqual(
    order.map(({ seat }) => seat),
    [1, 0],
  );
});

test("a clock reads in seconds, minutes, hours or days", () => {
  const faces = [29.2, 100, 3 * 3600 + 61, 86_400, 7 * 86_400 - 60].map((s) => clockText(s, false));
  assert.deepEqual(faces, ["30", "1:40", "3:01:01", "1 d", "6 d 23 h"]);
  assert.equal(clockText(9, true), "0:09");
});

test("the next table is the most urgent other one where it is my turn", () => {
  const tables = ["here", "a", "b", "c"].map((id) => ({ id, my_turn: id !== "c" }));
  assert.deepEqual(nextTable(tables, "here"), { path: "/t/a/", count: 2 });
  assert.equal(nextTable(tables.slice(3), "here"), null);
  assert.equal(ask({ next: nextTable(tables, "here") }).answers[0].path, "/t/a/");
});

test("the result's sound is not a second victory, a lament on one device, or a win in a draw", () => {
  assert.equal(closingSound(frame({ places: [1, 2] }), {}), "win");
  assert.equal(closingSound(frame({ places: [1] }), {}), "win");
  assert.equal(closingSound(frame({ places: [1, 2] }), { soundsVictory: true }), null);
  assert.equal(closingSound(frame({ places: [2, 1] }), { soundsVictory: true }), "lose");
  assert.equal(closingSound(frame({ places: [2, 1], one_device: true }), {}), "win");
  assert.equal(closingSound(frame({ places: [1, 1] }), {}), null);
  assert.equal(closingSound(frame({ places: [1, 2], seat: null }), {}), null);
});
