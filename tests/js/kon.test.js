import assert from "node:assert/strict";
import { test } from "node:test";
import {
  footOf,
  heapOf,
  labelBottom,
  offerBottom,
  openHands,
  scaleFor,
  seatOrder,
  storeysOf,
  swayOf,
} from "../../static/games/kon/layout.js";
import { pointsOf, predict, preview } from "../../static/games/kon/rules.js";
import { exposureText, flipText, roundText, stopText } from "../../static/games/kon/tips.js";
import {
  accountsInWords,
  caption,
  offerWords,
  statusOf,
  summarise,
  towerInWords,
} from "../../static/games/kon/words.js";

const cards = (text) => text.split(" ").filter(Boolean);
const nameOf = (seat) => ["Ann", "Bob", "Cat"][seat];

function view(towers, status, hand, more) {
  return {
    options: {},
    seat: 0,
    first: 0,
    deck: 20,
    discard: [],
    honour: [],
    summary: null,
    towers: towers.map(cards),
    sums: towers.map((tower) => cards(tower).reduce((sum, card) => sum + pointsOf(card), 0)),
    status: cards(status),
    hand: cards(hand),
    hand_sizes: towers.map(() => 3),
    ...more,
  };
}

const summary = (more) => ({
  reason: "ochko",
  winner: 1,
  pot: 3,
  bonus: 0,
  forfeits: 0,
  out: [],
  statuses: ["stopped", "stopped", "stopped"],
  ...more,
});
const SCALES = [scaleFor(49, 215), scaleFor(50, 150), scaleFor(105, 260), scaleFor(250, 400)];

test("a tower's top is at its sum, and a rollback sinks it into the ground", () => {
  assert.deepEqual(storeysOf(cards("TS -6H KD")), {
    storeys: [
      { card: "TS", points: 10, bottom: -6 },
      { card: "KD", points: 4, bottom: 4 },
    ],
    sunk: 6,
  });
  assert.deepEqual(storeysOf(["-6H"]), { storeys: [], sunk: 6 });
});

test("no sum touches the line or leaves the sky, at any size", () => {
  for (const scale of SCALES) {
    const height = scale.figure + scale.caption;
    for (let sum = -12; sum <= 32; sum++) {
      const bottom = labelBottom(scale, sum * scale.unit, height);
      assert.ok(bottom > scale.line || bottom + height < scale.line, `${sum} is on the line`);
      assert.ok(bottom >= 0 && bottom + height <= scale.line + scale.sky, `${sum} is out of sight`);
    }
  }
});

test("a six's two labels never meet", () => {
  for (const scale of SCALES) {
    for (let before = -12; before <= 21; before++) {
      const lower = offerBottom(scale, { action: "rollback", before, sum: before - 6 }, true);
      const upper = offerBottom(scale, { action: "throw", before, sum: before + 6 }, true);
      assert.ok(lower + scale.sky - 4 <= footOf(scale) && footOf(scale) <= upper);
    }
  }
});

test("cards and ruins keep to their column", () => {
  for (const scale of SCALES) {
    const heap = heapOf(scale, cards("JS JH QD QC KS KH 6D"));
    assert.ok(scale.card < scale.column);
    assert.ok(heap.cards.every(({ x }) => Math.abs(x) + heap.width * 0.7 <= scale.column / 2));
  }
});

test("seats keep the order of play, with the viewer in the middle", () => {
  assert.deepEqual(seatOrder(2, 1), [1, 0]);
  assert.deepEqual(seatOrder(3, 0), [2, 0, 1]);
  assert.deepEqual(seatOrder(6, 1), [5, 0, 1, 2, 3, 4]);
  assert.deepEqual(seatOrder(3, null), [0, 1, 2]);
});

test("open hands get as many rows as the longest needs, and hidden ones none", () => {
  assert.deepEqual(
    [0, 1, 4, 5].map((longest) => openHands(49, longest).rows),
    [0, 2, 2, 3],
  );
  assert.deepEqual(openHands(160, 4), { width: 38, rows: 1 });
});

test("a tower sways from 17, and more as it nears the line", () => {
  assert.equal(swayOf(16), 0);
  assert.ok(0 < swayOf(17) && swayOf(17) < swayOf(21));
});

test("a rescue is certain from one's own hand, and only possible from a rival's", () => {
  const table = view(["TS 9S", "TH 9H"], "playing playing", "6S KD", { options: { rescue: true } });
  assert.deepEqual(offerWords(preview(table, "play KD")), {
    verb: "Play",
    result: "rescue",
    after: 17,
  });
  assert.equal(preview(table, "play 6S").outcome, "falls");
  assert.equal(preview(table, "throw KD 1").outcome, "may-fall");
  assert.equal(preview({ ...table, discard: cards("6H 6D 6C") }, "throw KD 1").outcome, "falls");
});

test("a throw that would make a rival's aces golden says so, and is not predicted", () => {
  const table = view(["", "AS -6H AH"], "playing playing", "6S");
  assert.equal(preview(table, "throw 6S 1").outcome, "golden");
  assert.equal(predict(table, "throw 6S 1"), null);
  assert.deepEqual(predict(table, "rollback 6S 1").sums, [0, 10]);
});

test("the chance of being toppled is shown only while an armed rival plays on", () => {
  const table = view(["AS", "9H"], "playing playing", "TS");
  const offers = [preview(table, "play TS")];
  assert.match(exposureText(table, offers), /^On 21 the chance of being toppled is 8\d%/);
  assert.match(flipText(table), /^collapse 0%\ntoppled \d\d%$/);
  for (const safe of [{ status: ["playing", "stopped"] }, { hand_sizes: [1, 0] }]) {
    assert.equal(exposureText({ ...table, ...safe }, offers), "");
    assert.equal(flipText({ ...table, ...safe }), "no risk");
  }
});

test("every gain is told with the chips that make it up, and the pot with what it carried", () => {
  const parts = { ante: [-1, -1, -1], topples: [1, 0, -1], pot: [0, 5, 0], bonus: [-1, 2, -1] };
  const ended = summary({ pot: 5, bonus: 2, gains: [-1, 6, -3], parts });
  assert.deepEqual(
    accountsInWords(ended, nameOf).map((line) => line.replaceAll("\u00a0", " ")),
    [
      "Ann: −1 (ante −1, topples +1, exactly 21 −1).",
      "Bob: +6 (ante −1, pot +5, exactly 21 +2).",
      "Cat: −3 (ante −1, topples −1, exactly 21 −1).",
    ],
  );
  assert.deepEqual(summarise(ended, [15, 21, 9], 0, nameOf).reasons, [
    "Exactly 21!",
    "The pot holds 2 chips from earlier rounds.",
  ]);
});

test("in a game of so many rounds nobody is told that they will be out", () => {
  const more = { options: { rounds: 6 }, honour: [0], round: 5 };
  const table = view(["TS 8S", "TH TD"], "playing stopped", "9D", more);
  assert.equal(stopText(table), "on 18: too low");
  assert.match(roundText(table), /no ante/);
  assert.match(roundText({ ...table, round: 6 }), /last round/);
});

test("on 18 against a stopped 20 the button says what stopping comes to", () => {
  const table = view(["TS 8S", "TH TD"], "playing stopped", "9D");
  assert.equal(stopText(table), "on 18: too low");
  assert.equal(stopText({ ...table, honour: [0] }), "on 18: you are out");
  assert.equal(stopText(view(["TS 8S", "TH"], "playing stopped", "")), "on 18: you win");
});

test("a tie on 21 is explained in words and on the towers", () => {
  const table = view(["TS AS", "TH AH", "9S"], "stopped stopped stopped", "", {
    summary: summary(),
  });
  const { title, reasons } = summarise(table.summary, table.sums, 0, nameOf);
  assert.equal(title, "Bob takes the pot: 3 chips");
  assert.deepEqual(reasons, [
    "Exactly 21!",
    "A tie on 21 goes to whoever is earlier in this round's order.",
  ]);
  assert.deepEqual(
    [0, 1, 2].map((seat) => caption(table, seat)),
    ["later", "earlier", ""],
  );
});

test("a player who goes out keeps their tower in the summary, which names the forfeit", () => {
  const ended = summary({ reason: "closest", out: [0, 2], forfeits: 2 });
  const table = view(["TS 8S", "TH 9H", "9S"], "out stopped out", "", {
    summary: ended,
    honour: [],
  });
  assert.equal(statusOf(table, 0), "stopped");
  assert.match(towerInWords(table, 0), /^18, stop, 10 of spades/);
  assert.deepEqual(summarise(ended, table.sums, 0, nameOf).reasons.slice(1), [
    "You played on your honour, and are out.",
    "Out after a round on their honour: Cat.",
    "Those who go out leave the winner 2 chips more.",
  ]);
});
