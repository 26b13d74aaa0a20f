// A tournament's page.
import { gettext } from "../i18n.js";
import { setUpSharing } from "../table/share.js";
import { ask, askIfSure } from "./asking.js";
import { askFor, follow, part, setup, write } from "./drawing.js";
import { hasRoundsLeft, isOpen } from "./facts.js";
import { showMeetings } from "./meetings.js";
import { showOwn } from "./own.js";
import { showStandings } from "./standings.js";

/** @type {import("./facts.js").Tournament} */
let tournament;
/** Round 0 follows the latest. */
const view = { allPlayers: false, allGames: false, removing: false, round: 0 };

function show() {
  showOwn(tournament);
  showStandings(tournament, view.removing);
  showMeetings(tournament);
  part("sheet").hidden = !tournament.is_scored;
  part("play-computer").hidden = tournament.ending !== "too_few";
  if (!setup.organises) return;
  part("start").hidden = !hasRoundsLeft(tournament) || tournament.in_round;
  write(part("start"), tournament.round ? gettext("Start now") : gettext("Start the tournament"));
  part("cancel").hidden = !isOpen(tournament);
  part("manage").hidden = !isOpen(tournament) || !tournament.player_count;
  part("manage").setAttribute("aria-pressed", String(view.removing));
}

/** @type {(id: string, change: (button: HTMLButtonElement) => Partial<typeof view>) => void} */
function changesView(id, change) {
  document.getElementById(id)?.addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button");
    if (!button) return;
    Object.assign(view, change(button));
    askFor({
      players: view.allPlayers || view.removing ? "all" : "",
      games: view.allGames ? "all" : "",
      round: String(view.round),
    });
    show();
  });
}

changesView("more-players", () => ({ allPlayers: true }));
changesView("more-games", () => ({ allGames: true }));
changesView("manage", () => ({ removing: !view.removing }));
changesView("round-tabs", ({ value }) => ({ round: Number(value) % tournament.round }));
document.getElementById("start")?.addEventListener("click", () => ask("start"));
document.getElementById("cancel")?.addEventListener("click", () => {
  const question = {
    title: gettext("Cancel the tournament?"),
    text: gettext("Games that have begun still count."),
    yes: gettext("Cancel it"),
  };
  askIfSure(question, "cancel");
});
setUpSharing();
follow((told) => {
  tournament = told;
  show();
});
