import "./page.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { answerTo } from "../../static/js/tournaments/call-rules.js";
import { ownState, stage } from "../../static/js/tournaments/words.js";

const player = (id, place, points, state = "ready") => ({
  id,
  name: `P${id}`,
  place,
  points,
  state,
});
const evening = (changes) => ({
  status: "playing",
  ending: "",
  round: 1,
  rounds: 3,
  in_round: true,
  due: 0,
  going: 1,
  own_game: null,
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
  const [me, rival] = [player(1, 2, 0), player(2, 2, 0)];
  const playing = evening({ own_game: { number: 1, status: "playing", sitters: [me, rival] } });
  const bye = evening({ own_game: { number: 2, status: "bye", sitters: [me] } });
  assert.deepEqual(ownState(playing, me), ["Your game is on", "Table 1: P2"]);
  assert.equal(ownState(bye, me)[0], "A bye: you score a win");
  assert.equal(ownState(playing, player(1, 2, 0, "absent"))[0], "You missed your game");
  assert.equal(ownState(evening({}), me)[0], "You play from round 2");
  assert.equal(ownState({ ...bye, rounds: 1 }, me)[0], "A bye: you score a win");
});

test("the stage names the round, the break and the start in the viewer's zone", () => {
  assert.deepEqual(stage(evening({}), "UTC"), ["Round 1 of 3", "1 game is on, for at most"]);
  assert.deepEqual(stage(evening({ in_round: false }), "UTC"), ["Break", "Until round 2"]);
  assert.equal(stage(evening({ going: 0 }), "UTC")[1], "The round is played out");
  assert.match(stage(evening({ status: "waiting", due: 2e9 }), "Asia/Omsk")[0], /09:33/);
});
