// A tournament on a projector: nothing scrolls, and a long list turns its own pages.
import { h, setStyle } from "../dom.js";
import { askFor, face, follow, part, redraw, write } from "./drawing.js";
import { isOpen } from "./facts.js";
import { inBrackets, inPoints, stateTag, tableName } from "./words.js";

const PAGE_MS = 10_000;

let pages = 1;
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

/** @param {import("./facts.js").Tournament} tournament */
function show(tournament) {
  if (!tournament.wall) return;
  const { columns, rows, page } = tournament.wall;
  const lines = tournament.players.map((player) => {
    const tag = isOpen(tournament) ? stateTag(player) : "";
    const table = tournament.in_round && player.at_table ? tableName(player.at_table) : "";
    return { player, scored: tournament.is_scored, note: tag || table || inBrackets(player.ties) };
  });
  pages = tournament.wall.pages;
  setStyle(part("wall"), { "--columns": columns, "--rows": rows });
  redraw(part("wall"), lines, row);
  write(part("wall-page"), pages > 1 ? `${page + 1} / ${pages}` : "");
}

askFor({ wall: "0" });
follow(show);
setInterval(() => pages > 1 && askFor({ wall: String(++turned) }), PAGE_MS);
