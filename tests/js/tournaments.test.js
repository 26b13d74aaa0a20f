import "./page.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { answerTo } from "../../static/js/tournaments/call-rules.js";
import {
  decidingTieBreaks,
  podium,
  shortened,
  unpack,
  wallOf,
} from "../../static/js/tournaments/facts.js";
import { ownState, stage } from "../../static/js/tournaments/words.js";

const player = (id, place, points, state = "ready") => ({
  id,
  name: `P${id}`,
  place,
  points,
  state,
});
const evening = (changes) =>
  unpack({
    status: "playing",
    ending: "",
    round: 1,
    rounds: 3,
    in_round: true,
    due: 0,
    players: [player(3, 1, 1), player(1, 2, 0), player(2, 2, 0)],
    games: [
      [1, 1, "abc", "playing", [1, 2], []],
      [1, 2, null, "bye", [3], [1]],
    ],
    ...changes,
  });

test("a page goes to the table unless that could cost the player something", () => {
  const call = { table: "/t/a/", has_come: false, live_games: ["/t/a/", "/t/b/"] };
  const at = (place, changes) =>
    answerTo({ ...call, ...changes }, { path: "/", inView: true, isTyping: false, ...place });
  assert.equal(at({}), "go");
  assert.equal(at({ path: "/t/finished/" }), "go");
  assert.equal(at({ path: "/t/a/" }), "nothing");
  for (const place of [{ path: "/t/b/" }, { inView: false }, { isTyping: true }]) {
    assert.equal(at(place), "offer");
  }
  assert.equal(at({}, { has_come: true }), "offer");
});

test("a player is told of their game, their bye or their absence", () => {
  const now = evening({});
  assert.deepEqual(ownState(now, now.byId.get(1)), ["Your game is on", "Table 1: P2"]);
  assert.equal(ownState(now, now.byId.get(3))[0], "A bye: you score a win");
  assert.equal(ownState(now, player(1, 2, 0, "absent"))[0], "You missed your game");
  assert.equal(ownState(now, player(9, 4, 0))[0], "You play from round 2");
  assert.equal(ownState(evening({ rounds: 1 }), now.byId.get(3))[0], "A bye: you score a win");
});

test("the stage names the round, the break and the start in the viewer's zone", () => {
  assert.deepEqual(stage(evening({}), "UTC"), ["Round 1 of 3", "1 game is on, for at most"]);
  assert.deepEqual(stage(evening({ in_round: false }), "UTC"), ["Break", "Until round 2"]);
  assert.equal(stage(evening({ games: [] }), "UTC")[1], "The round is played out");
  assert.match(stage(evening({ status: "waiting", due: 2e9 }), "Asia/Omsk")[0], /09:33/);
});

test("those who are level share a step, and nobody stands there without a point", () => {
  const players = [player(1, 1, 2), player(2, 1, 2), player(3, 3, 0)];
  assert.deepEqual(podium(evening({ status: "finished", players })), [players.slice(0, 2)]);
  assert.deepEqual(podium(evening({ players })), []);
});

test("a long list keeps the leaders and the viewer, and a screen has room for everybody", () => {
  assert.deepEqual(shortened([...Array(200).keys()], 2, 100), [0, 1, 99, 100, 101]);
  for (let count = 0; count <= 512; count++) {
    const { columns, rows, pages } = wallOf(count);
    assert.ok(rows <= 20 && columns * rows * pages >= count);
    assert.ok(columns * rows * (pages - 1) < Math.max(1, count));
  }
});

test("a tie-break is shown only where it decides a place", () => {
  const players = [
    [1, 3, 2, 2],
    [2, 2, 5, 1],
    [3, 2, 4, 2],
    [4, 2, 4, 1],
    [5, 0, 3, 0],
    [5, 0, 3, 0],
  ].map(([place, points, ...ties]) => ({ place, points, tie_breaks: ties }));
  const shown = players.map((one) => decidingTieBreaks({ players }, one));
  assert.deepEqual(shown, [[], [5], [4, 2], [4, 1], [], []]);
});
