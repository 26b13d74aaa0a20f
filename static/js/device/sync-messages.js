// Telling the player what became of moves that the server could not simply take.
import { h } from "../dom.js";
import { gettext } from "../i18n.js";
import { sync } from "./sending.js";
import * as shelf from "./shelf.js";

/** @typedef {import("./shelf.js").Held} Held */
/** @typedef {{text: string, answers: {label: string, act: () => void}[]}} Told */

/** @type {(held: Held) => Told} */
function told({ id, notice }) {
  const seen = () => shelf.change(id, { notice: null });
  if (notice?.what === "refused") {
    const retry = () => {
      seen();
      sync(id);
    };
    const discard = () => {
      shelf.remove(id);
      location.reload();
    };
    return {
      text: gettext("The server did not accept moves made on this device. %(reason)s", notice),
      answers: [
        { label: gettext("Try again"), act: retry },
        { label: gettext("Discard those moves"), act: discard },
      ],
    };
  }
  const fine = { label: gettext("Got it"), act: seen };
  if (notice?.what === "overtook") {
    const text = gettext(
      "A game that you won here had gone on, or been given up, elsewhere. The win counts, and the rest stays in its replay.",
    );
    return { text, answers: [fine] };
  }
  const open = () => {
    seen();
    location.assign(shelf.urlOf(notice?.other ?? id));
  };
  return {
    text: gettext(
      "A game that you played here went on differently, or ended, elsewhere. Your moves from this device are kept as a separate practice game.",
    ),
    answers: [fine, { label: gettext("Open that game"), act: open }],
  };
}

/** @type {(answers: Told["answers"], done: () => void) => HTMLElement[]} */
const buttons = (answers, done) =>
  answers.map(({ label, act }, index) => {
    const onclick = () => {
      act();
      done();
    };
    return h("button", { class: index ? null : "primary", onclick }, label);
  });

let asked = "";

/**
 * At the game's own table.
 * @param {Held} held
 */
export function askAbout(held) {
  if (asked === JSON.stringify(held.notice)) return;
  asked = JSON.stringify(held.notice);
  const { text, answers } = told(held);
  const done = () => {
    asked = "";
    dialog.remove();
  };
  const dialog = h(
    "dialog",
    { id: "sync-message", "aria-labelledby": "sync-message-text" },
    h("p", { id: "sync-message-text" }, text),
    h("div", { class: "stack" }, buttons(answers, done)),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** At the top of an ordinary page. A game against people is not interrupted. */
export function showSyncMessages() {
  const page = document.querySelector("main.page");
  const messages = shelf.mine().flatMap((held) => (held.notice ? [told(held)] : []));
  const waiting = shelf
    .everybodys()
    .some((one) => !shelf.isMine(one) && shelf.unsentCount(one) > 0);
  if (waiting && !shelf.player()) {
    const text = gettext(
      "Moves made on this device will be sent when their player signs in again.",
    );
    messages.push({ text, answers: [] });
  }
  for (const old of document.querySelectorAll("[data-sync-message]")) old.remove();
  for (const { text, answers } of messages) {
    const kind = { class: "notice stack", role: "status", "data-sync-message": true };
    const row =
      answers.length > 0 && h("div", { class: "pair" }, buttons(answers, showSyncMessages));
    page?.prepend(h("div", kind, h("span", {}, text), row));
  }
}
