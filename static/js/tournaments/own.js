// The viewer's own part in the tournament, and what they may do about it.
import { h } from "../dom.js";
import { gettext } from "../i18n.js";
import { guardTaps } from "../lobby/taps.js";
import { ask } from "./asking.js";
import { part, redraw, setup } from "./drawing.js";
import { hasRoundsLeft } from "./facts.js";
import { ownState } from "./words.js";

/** @import {Player, Tournament} from "./facts.js" */

const buttonsMoved = guardTaps(part("own"));

/** @type {(tournament: Tournament, me: Player) => [string, string][]} each action with its label */
function actions(tournament, { state }) {
  if (!hasRoundsLeft(tournament) || state === "removed") return [];
  if (state === "resting") return [["join", gettext("Play it after all")]];
  if (state !== "ready") return [["join", gettext("Return to the tournament")]];
  /** @type {[string, string]} */
  const leave = ["withdraw", gettext("Withdraw")];
  return tournament.round ? [["rest", gettext("Skip a round")], leave] : [leave];
}

/** @param {{words: [string, string], table?: string | null, offered: [string, string][]}} own */
function draw({ words: [headline, note], table, offered }) {
  const buttons = offered.map(([action, label]) =>
    h(
      "button",
      { class: action === "join" ? "primary large" : "", onclick: () => ask(action) },
      label,
    ),
  );
  return h(
    "div",
    { class: "stack" },
    h("h2", {}, headline),
    note && h("p", { class: "muted" }, note),
    table && h("a", { class: "button gold large", href: `/t/${table}/` }, gettext("To the table")),
    buttons.length > 0 && h("div", { class: "pair" }, buttons),
  );
}

/** @param {Tournament} tournament */
function states(tournament) {
  const { me, own_game: game } = tournament;
  if (!me) {
    /** @type {[string, string]} */
    const words = [gettext("The organiser has removed you from this tournament."), ""];
    return setup.removed ? [{ words, offered: [] }] : [];
  }
  if (tournament.status === "aborted" && !tournament.round) return [];
  const table = game?.status === "playing" && me.state !== "absent" ? game.table : null;
  return [{ words: ownState(tournament, me), table, offered: actions(tournament, me) }];
}

let offeredBefore = "";

/** @param {Tournament} tournament */
export function showOwn(tournament) {
  const shown = states(tournament);
  redraw(part("own-state"), shown, draw);
  part("own-state").hidden = !shown.length;
  part("join").hidden = shown.length > 0 || !hasRoundsLeft(tournament);
  part("own").hidden = !shown.length && part("join").hidden;
  const offered = JSON.stringify(shown.map((state) => ({ ...state, words: [] })));
  if (offeredBefore && offered !== offeredBefore) buttonsMoved();
  offeredBefore = offered;
}
