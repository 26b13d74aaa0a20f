// One round's tables: to watch while they play, and to replay afterwards.
import { h, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { face, part, redraw, setup } from "./drawing.js";
import { gameTag, inPoints, tableName } from "./words.js";

/** @import {Game, Tournament} from "./facts.js" */

/** @param {Game} game */
function card(game) {
  const href = game.table && `/t/${game.table}/${game.status === "finished" ? "replay/" : ""}`;
  const lines = game.sitters.map((sitter, seat) =>
    h(
      "span",
      { class: sitter.id === setup.me ? "sitter own" : "sitter" },
      face(sitter),
      h("span", { class: "grow" }, sitter.name),
      seat in game.points && h("b", {}, inPoints(game.points[seat])),
    ),
  );
  const heading = h(
    "span",
    { class: "top" },
    h("strong", {}, game.status === "bye" ? gettext("A bye") : tableName(game.number)),
    h("span", { class: game.status }, gameTag(game), href && icon("forward")),
  );
  return h("li", {}, h(href ? "a" : "div", { href }, heading, lines));
}

/** @param {Tournament} tournament */
export function showMeetings(tournament) {
  const { games, game_count: count, shown_round: chosen } = tournament;
  redraw(part("meetings"), games, card);
  const rounds = Array.from({ length: tournament.round }, (_none, index) => index + 1);
  redraw(part("round-tabs"), rounds, (round) =>
    h("button", { value: round, "aria-label": gettext("Swiss round %(n)s", { n: round }) }, round),
  );
  for (const tab of part("round-tabs").querySelectorAll("button")) {
    tab.setAttribute("aria-pressed", String(Number(tab.value) === chosen));
  }
  part("games").hidden = !tournament.round;
  part("more-games").hidden = games.length === count;
  const label = gettext("Show all: %(count)s", { count });
  part("more-games").firstElementChild?.replaceChildren(label);
}
