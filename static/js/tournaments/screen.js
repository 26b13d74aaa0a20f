// A tournament on a projector: nothing scrolls, and a long list turns its own pages.
import { h, setStyle } from "../dom.js";
import { face, follow, part, redraw, write } from "./drawing.js";
import { decidingTieBreaks, gameNow, hasScores, isGoing, isOpen, wallOf } from "./facts.js";
import { inBrackets, inPoints, stateTag, tableName } from "./words.js";

const PAGE_MS = 10_000;

/** @type {import("./facts.js").Tournament} */
let tournament;
let turned = 0;

/** @param {{player: import("./facts.js").Player, note: string, scored: boolean}} line */
const row = ({ player, note, scored }) =>
  h(
    "li",
    { "data-place": player.points ? player.place : null },
    scored && h("b", { class: "place" }, player.place),
    face(player),
    h("span", { class: "grow" }, player.name),
    note && h("small", {}, note),
    scored && h("b", { class: "total" }, inPoints(player.points)),
  );

function show() {
  const { columns, rows, pages } = wallOf(tournament.players.length);
  const [at, scored] = [turned % pages, hasScores(tournament)];
  const onPage = tournament.players.slice(at * columns * rows, (at + 1) * columns * rows);
  const lines = onPage.map((player) => {
    const game = gameNow(tournament, player.id);
    const tag = isOpen(tournament) ? stateTag(player) : "";
    const table = game && isGoing(game) ? tableName(game.number) : "";
    const ties = inBrackets(decidingTieBreaks(tournament, player));
    return { player, scored, note: tag || table || ties };
  });
  setStyle(part("wall"), { "--columns": columns, "--rows": rows });
  redraw(part("wall"), lines, row);
  write(part("wall-page"), pages > 1 ? `${at + 1} / ${pages}` : "");
}

follow((told) => {
  tournament = told;
  show();
});
setInterval(() => {
  turned++;
  show();
}, PAGE_MS);
