// A round's chips as a small table: a column for each player, and a row for each cause.
import { h } from "../../js/dom.js";
import { gettext, pgettext } from "../../js/i18n.js";
import { seatOrder } from "./layout.js";
import { accountsInWords, causesOf, plusOrMinus } from "./words.js";

/** @import {Host} from "./board.js" */
/** @import {Summary, View} from "./rules.js" */

const LETTERS = 12;

/**
 * The table, and for a screen with no room for it the viewer's and the winner's chips in words.
 * @type {(view: View, me: number | null, host: Host) => HTMLElement[]}
 */
export function accounts({ summary, seat: viewer }, me, host) {
  if (!summary || !causesOf(summary).length) return [];
  const nameOf = (/** @type {number} */ seat) =>
    seat === me ? gettext("You") : host.shortNameOf(seat, LETTERS);
  const seats = [...new Set([summary.winner, viewer])].filter((seat) => seat !== null);
  const words = accountsInWords(summary, nameOf, seats).join(" ");
  return [table(summary, viewer, me, host), h("div", { class: "accounts-in-words" }, words)];
}

/**
 * The columns stand in the order of the towers.
 * @type {(summary: Summary, viewer: number, me: number | null, host: Host) => HTMLElement}
 */
function table(summary, viewer, me, host) {
  const seats = seatOrder(summary.gains.length, viewer).filter(
    (seat) => summary.statuses[seat] !== "out",
  );
  /** @type {(seat: number) => HTMLElement} */
  const heading = (seat) =>
    h(
      "th",
      { scope: "col", title: host.nameOf(seat) },
      seat === me
        ? gettext("You")
        : [host.face(seat).cloneNode(true), h("span", { class: "unseen" }, host.nameOf(seat))],
    );
  /** @type {(label: string, chips: number[], zero: string) => HTMLElement} */
  const row = (label, chips, zero) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      seats.map((seat) =>
        h(
          "td",
          { class: chips[seat] > 0 ? "more" : null },
          chips[seat] ? plusOrMinus(chips[seat]) : zero,
        ),
      ),
    );
  return h(
    "table",
    { class: "accounts", "aria-label": gettext("Where the chips went") },
    h("thead", {}, h("tr", {}, h("td"), seats.map(heading))),
    h(
      "tbody",
      {},
      causesOf(summary).map(({ label, chips }) => row(label, chips, "")),
    ),
    h("tfoot", {}, row(pgettext("chips", "in all"), summary.gains, "0")),
  );
}
