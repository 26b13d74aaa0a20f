// One round's tables: to watch while they play, and to replay afterwards.
import { h, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { face, part, redraw, setup } from "./drawing.js";
import { isGoing, shortened } from "./facts.js";
import { gameTag, inPoints, tableName } from "./words.js";

/** @import {Game, Player, Tournament} from "./facts.js" */

const TOP_TABLES = 8;

/** @param {{game: Game, sitters: Pick<Player, "id" | "name" | "face">[]}} meeting */
function card({ game, sitters }) {
  const href = game.table && `/t/${game.table}/${game.status === "finished" ? "replay/" : ""}`;
  const lines = sitters.map((sitter, seat) =>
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

/** @type {(tournament: Tournament, view: {round: number, allGames: boolean}) => void} */
export function showMeetings(tournament, view) {
  const chosen = view.round || tournament.round;
  const games = tournament.games.filter(({ round }) => round === chosen);
  // In a long list the tables that can be watched come first.
  if (games.length > 2 * TOP_TABLES) games.sort((a, b) => Number(isGoing(b)) - Number(isGoing(a)));
  const own = games.findIndex(({ players }) => players.includes(setup.me ?? -1));
  const shown = view.allGames ? games : shortened(games, TOP_TABLES, own);
  const meetings = shown.map((game) => ({
    game,
    sitters: game.players.map((id) => {
      const { name = "", face: picture = "" } = tournament.byId.get(id) ?? {};
      return { id, name, face: picture };
    }),
  }));
  redraw(part("meetings"), meetings, card);
  const rounds = Array.from({ length: tournament.round }, (_none, index) => index + 1);
  redraw(part("round-tabs"), rounds, (round) =>
    h("button", { value: round, "aria-label": gettext("Swiss round %(n)s", { n: round }) }, round),
  );
  for (const tab of part("round-tabs").querySelectorAll("button")) {
    tab.setAttribute("aria-pressed", String(Number(tab.value) === chosen));
  }
  part("games").hidden = !tournament.round;
  part("more-games").hidden = shown.length === games.length;
  const label = gettext("Show all: %(count)s", { count: games.length });
  part("more-games").firstElementChild?.replaceChildren(label);
}
