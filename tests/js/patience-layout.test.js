import assert from "node:assert/strict";
import { test } from "node:test";
import { layOut } from "../../static/games/patience/layout.js";
import { pair } from "../../static/games/patience/pairing.js";

const RANKS = "A23456789TJQK";
const follows = (card, host) =>
  Boolean(card && host) &&
  card[1] === host[1] &&
  RANKS.indexOf(host[0]) === RANKS.indexOf(card[0]) + 1;
// The field at 320×568, 360×640, 568×320 and 640×360.
const FIELDS = [
  { width: 314, height: 460 },
  { width: 353, height: 532 },
  { width: 560, height: 272 },
  { width: 632, height: 312 },
];
// From 170 games of Spider played by hints: the column with most breaks, and the longest.
const WORST = [
  [5, "9S 8D 7C 6C 5S 4H 3D 2D AS 9D 8C 7C QC JC TC 9H 8H 7D 6D 5D KD QD JD"],
  [
    4,
    "2S 6S 5S 4S 3S 2S AS JH TS 9S 8H 7H 6H 5H 4H 3H 2H AH 8S 7S 6S 5S 4S 3S 2S AS 9H 8H 7H 6H 5H 4H 3H 2H AH",
  ],
];

function table(game, [down, faces]) {
  const pile = (kind, cards = [], more = {}) => ({ kind, cards, down: 0, free: 0, ...more });
  const many = (length, make) => Array.from({ length }, make);
  const cards = [...many(down, () => null), ...faces.split(" ")];
  const [homes, columns] = game === "spider" ? [8, 10] : [4, 7];
  const fanned = (kind, count, step) =>
    pile(kind, Array(count).fill(null), { fan: (at) => at * step });
  return [
    ...(game === "spider"
      ? [fanned("stock", 5, 0.2)]
      : [fanned("stock", 5, 0), fanned("waste", 3, 0.46)]),
    ...many(homes, () => pile("home", ["AS"])),
    ...many(columns, () => pile("column", cards, { down })),
  ];
}

const box = ({ x, y, width }, height = width * 1.4) => [x, y, x + width, y + height];
const meet = (a, b) => a[0] < b[2] - 1 && b[0] < a[2] - 1 && a[1] < b[3] - 1 && b[1] < a[3] - 1;

test("on a phone the stock and tools lie under either thumb, and nothing covers anything", () => {
  const cases = ["klondike", "spider"].flatMap((game) =>
    FIELDS.flatMap((field) => [0, 1, 2, 3].map((bits) => [game, field, bits & 1, bits & 2])),
  );
  for (const [game, field, left, large] of cases) {
    const piles = table(game, WORST[0]);
    const { slots, tools } = layOut(piles, field, follows, { left, large });
    const where = JSON.stringify({ game, field, left, large });
    const parts = [
      ...slots.flatMap(({ spots }, at) => spots.map((spot) => [piles[at].kind, box(spot)])),
      ...tools.map(([x, y], at) => [`tool ${at}`, box({ x, y, width: 46 }, 46)]),
    ];
    for (const [kind, one] of parts) {
      assert.ok(one[0] > -2 && one[1] > -1, `${kind} ${where}`);
      assert.ok(one[2] < field.width + 2 && one[3] < field.height + 1, `${kind} ${where}`);
      const covered = parts.find(([other, two]) => other !== kind && meet(one, two));
      assert.equal(covered, undefined, `${kind} ${where}`);
    }
    assert.ok(box(slots[0])[3] > field.height - 4, where);
    assert.equal(slots[0].x < field.width / 2, Boolean(left), where);
    assert.equal(tools.length, 2);
  }
});

test("the worst real columns of Spider keep legible cards, and show where each run ends", () => {
  for (const field of FIELDS) {
    for (const column of WORST) {
      const piles = table("spider", column);
      const { cards, down } = piles.at(-1);
      const { spots } = layOut(piles, field, follows).slots.at(-1);
      assert.ok(spots[0].width >= 27.9, `${spots[0].width} at ${field.width}`);
      for (let at = down; at < cards.length - 1; at++) {
        const inRun = follows(cards[at], cards[at - 1]) && follows(cards[at + 1], cards[at]);
        assert.ok(inRun || spots[at + 1].y - spots[at].y >= 0.389 * spots[at].width);
      }
    }
  }
});

test("a drawn card is the stock's top sprite, and the others stay where they lie", () => {
  const at = (id, index, code = null) => ({ pile: { id }, index, code });
  const sprites = [at("stock", 0), at("stock", 1), at("1", 0), at("1", 1, "AS")];
  const places = [at("stock", 0), at("waste", 0, "9H"), at("home", 0, "AS"), at("1", 0, "KD")];
  assert.deepEqual(
    pair(sprites, places).map((sprite) => sprites.indexOf(sprite)),
    [0, 1, 3, 2],
  );
});
