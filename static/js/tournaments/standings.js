// The list of players, which becomes the standings with the first result.
import { h, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { askIfSure } from "./asking.js";
import { face, part, redraw, setup } from "./drawing.js";
import { isOpen } from "./facts.js";
import { inBrackets, inPoints, stateTag } from "./words.js";

/** @import {Player, Tournament} from "./facts.js" */

/** @param {number | "going" | null} points */
function mark(points) {
  if (points === "going") return h("span", { class: "going" }, gettext("playing"));
  if (points === null) return h("span", {}, "–");
  return h("span", { class: points === 1 ? "won" : "" }, inPoints(points));
}

/** @param {Player} player */
function removal({ id, name }) {
  const question = {
    title: gettext("Remove %(name)s?", { name }),
    text: gettext("The player cannot come back. A game that has begun still counts."),
    yes: gettext("Remove"),
  };
  const onclick = () => askIfSure(question, "remove", { player: id });
  return h("button", { class: "quiet", "aria-label": question.title, onclick }, icon("close"));
}

/** @param {{player: Player, rounds: Player["rounds"], tag: string, ties: number[]}} line */
function row({ player, rounds, tag, ties }) {
  const profile = player.profile ? `/players/${encodeURIComponent(player.name)}/` : null;
  const who = h(
    profile ? "a" : "span",
    { class: "who plain", href: profile },
    face(player),
    h(
      "span",
      { class: "grow" },
      h("strong", {}, player.name),
      h("span", { class: "marks" }, rounds.map(mark), tag && h("em", {}, tag)),
    ),
  );
  const isMe = player.id === setup.me;
  return h(
    "tr",
    { class: isMe ? "own" : "", "aria-current": isMe ? "true" : null },
    h(
      "td",
      { class: "rank scored", "data-rank": player.points ? player.place : null },
      h("b", {}, player.place),
    ),
    h("td", { class: "name" }, who),
    h(
      "td",
      { class: "number scored total" },
      inPoints(player.points),
      ties.length > 0 && h("small", {}, inBrackets(ties)),
    ),
    h("td", { class: "removal" }, setup.organises && player.state !== "removed" && removal(player)),
  );
}

/** @type {(tournament: Tournament, removing: boolean) => void} */
export function showStandings(tournament, removing) {
  const { players, player_count: count } = tournament;
  const table = /** @type {HTMLTableElement} */ (part("standings"));
  const lines = players.map((player) => ({
    player,
    rounds: Array.from({ length: tournament.round }, (_none, at) => player.rounds[at] ?? null),
    tag: isOpen(tournament) ? stateTag(player) : "",
    ties: player.ties,
  }));
  redraw(table.tBodies[0], lines, row);
  table.hidden = !players.length;
  table.classList.toggle("unscored", !tournament.is_scored);
  table.classList.toggle("removing", removing && isOpen(tournament));
  part("tie-note").hidden = !lines.some(({ ties }) => ties.length);
  part("nobody").hidden = players.length > 0;
  part("more-players").hidden = players.length === count;
  const label = gettext("Show all: %(count)s", { count });
  part("more-players").firstElementChild?.replaceChildren(label);
}
