import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { check } from "../../static/js/fair/check.js";
import { witness, witnessed } from "../../static/js/fair/witness.js";

const commitment = createHash("sha256").update("seed").digest("hex");
// A shuffle of one card follows from every seed.
const draw = { chance: "AS", by: "shuffle" };
const picked = { ...draw, by: "picked" };
const sound = { id: "a", seats: 2, seed: "seed", commitment, log: [draw] };
const fault = (change, seen, table) => check({ ...sound, ...change }, seen, table).fault;

test("a sound record passes", () => {
  assert.deepEqual(check(sound), { drawn: 1, picked: 0, mixed: 0 });
});

test("only the opening deal of a game for one may be picked", () => {
  assert.equal(fault({ log: [picked] }), "picked");
  assert.equal(fault({ log: [picked] }, { commitment, picked: true }), "picked");
  assert.equal(fault({ log: [picked], seats: 1 }, undefined, { solo: false }), "picked");
  assert.equal(fault({ log: [draw, picked], seats: 1 }), "picked");
  assert.equal(check({ ...sound, log: [picked], seats: 1 }).picked, 1);
});

test("a seed may be missing only while it is secret", () => {
  assert.equal(fault({ seed: undefined }), "no-seed");
  assert.equal(fault({ seed: null }), "no-seed");
  assert.equal(fault({ seed: undefined }, undefined, { secret: true }), "secret");
});

test("a record that leaves deals out fails", () => {
  assert.equal(fault({ log: [] }), "empty");
  assert.equal(fault({ log: [{ seat: 0, move: "stop" }] }), "empty");
  assert.equal(fault({}, { commitment, entropy: "ab", from: 2 }), "missing");
});

test("a record that is cut, or ends otherwise, fails in the browser that saw the game", async () => {
  const kept = new Map();
  const value = { getItem: (key) => kept.get(key) ?? null, setItem: kept.set.bind(kept) };
  Object.defineProperty(globalThis, "localStorage", { value, configurable: true });
  const frame = { id: "a", seat: 0, seats: 2, commitment, status: "playing", dealt: 0, length: 0 };
  const result = { table: "result", places: [1, 2], ending: null };
  let answer;
  const asking = witness(
    { ...frame, caught_up: true },
    {
      ask: () =>
        new Promise((resolve) => {
          answer = resolve;
        }),
    },
  );
  await witness({ ...frame, ...result, status: "finished", dealt: 6, length: 8 });
  // Neither a late answer nor a later frame makes the browser forget.
  answer({ taken: true, from: 6 });
  await asking;
  await witness({ ...frame, status: "finished", dealt: 3, length: 4, places: [2, 1] });
  const seen = { ...witnessed("a"), from: undefined, entropy: undefined };
  const [deals, move] = [Array(6).fill(draw), { seat: 0, move: "stop" }];
  assert.equal(fault({ log: [...deals, move, result] }, seen), undefined);
  assert.equal(
    fault({ log: [...deals.slice(3), ...Array(4).fill(move), result] }, seen),
    "missing",
  );
  assert.equal(fault({ log: [...deals, result] }, seen), "cut");
  assert.equal(fault({ log: [...deals, move, { ...result, places: [2, 1] }] }, seen), "result");
});

test("another game's record, or another commitment, fails", () => {
  assert.equal(fault({}, undefined, { id: "b" }), "other-game");
  assert.equal(fault({ commitment: "00" }, { commitment }), "commitment");
});

test("a malformed field is named", () => {
  const cases = [
    [{ log: "x" }, "log"],
    [{ log: [null] }, "log"],
    [{ seed: 5 }, "seed"],
    [{ commitment: undefined }, "commitment"],
    [{ log: [{ ...draw, by: "constructor" }] }, "log[0].by"],
    [{ log: [{ ...draw, chance: 7 }] }, "log[0].chance"],
    [{ log: [{ ...draw, chance: "6 6" }] }, "log[0].chance"],
    [{ log: [{ ...draw, entropy: ["ab"] }], day: "2026-01-01" }, "log[0].entropy"],
    ...["ab", 5, null, {}, [1]].map((entropy) => [
      { log: [{ ...draw, entropy }] },
      "log[0].entropy",
    ]),
  ];
  for (const [change, field] of cases) {
    assert.deepEqual(check({ ...sound, ...change }), { fault: "malformed", field });
  }
  assert.equal(check(null).fault, "malformed");
});

test("rolls may be copied only into a log's beginning, before this browser came", () => {
  const copied = { chance: "6 6", by: "copy" };
  assert.equal(check({ ...sound, log: [copied, copied, draw] }).copied, 2);
  assert.equal(fault({ log: [draw, copied] }), "outcome");
  assert.equal(fault({ log: [{ seat: 0, move: "pass" }, copied] }), "outcome");
  assert.equal(fault({ log: [copied] }, { commitment, entropy: "ab", from: 0 }), "outcome");
});

test("repeated deals must be announced, and be the original's for as long as it has any", () => {
  const [repeat, code] = [{ chance: "KS", by: "repeat" }, "abcdefABCDEF"];
  const record = { ...sound, same_cards: code, log: [repeat, draw] };
  const original = (...cards) => ({ original: { log: cards.map((chance) => ({ chance })) } });
  const tally = { drawn: 1, picked: 0, mixed: 0, repeated: 1 };
  assert.deepEqual(check(record, { commitment, same_cards: code }, original("KS")), tally);
  assert.deepEqual(check(record), tally);
  assert.equal(fault(record, undefined, original("QS")), "repeat");
  assert.equal(fault(record, undefined, original()), "repeat");
  assert.equal(fault(record, undefined, original("KS", "QS")), "repeat");
  assert.equal(fault(record, { commitment }, original("KS")), "repeat");
  assert.equal(fault({ log: [repeat] }), "repeat");
  assert.equal(fault({ ...record, same_cards: "../x" }), "malformed");
});
