// Messages that float over the board: errors, the connection, and questions from the table.
import { byId, h, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { clockText } from "./clock-text.js";
import { question } from "./questions.js";
import { shortNames } from "./short-names.js";

const LETTERS_IN_A_BANNER = 12;
let toastTimer = setTimeout(() => (byId("toast").hidden = true), 8000);
let aboutMove = false;

export function toast(text) {
  aboutMove = false;
  Object.assign(byId("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), 2000 + text.length * 50);
}

// What is said of a move is out of date as soon as the player tries something else.
export function toastAboutMove(text) {
  toast(text);
  aboutMove = true;
}

export function forgetMoveToast() {
  if (aboutMove) byId("toast").hidden = true;
  aboutMove = false;
}

export function showConnection(online, reason = gettext("No connection. Reconnecting…")) {
  const banner = byId("offline");
  if (online && !banner.hidden) toast(gettext("Connected again"));
  Object.assign(banner, { textContent: reason, hidden: online });
}

let countdown;

export function showQuestion(frame, table) {
  const can = frame.can.filter((action) => !table.board.handles?.includes(action));
  const names = shortNames(frame.players.map(({ seat }) => table.stage.nameOf(seat)), LETTERS_IN_A_BANNER);
  const nameOf = (seat) => names[seat];
  const { seconds, ...asked } = question({ ...frame, can, next: frame.legal.length ? null : table.next }, nameOf) ?? {};
  const banner = byId("ask");
  if (banner.dataset.asked !== JSON.stringify(asked)) {
    const { text = "", answers = [] } = asked;
    banner.dataset.asked = JSON.stringify(asked);
    banner.hidden = !text && !answers.length;
    banner.classList.toggle("bare", !text);
    const answer = ({ action, value, path }) => (path ? location.assign(path) : table.act(action, action === "accept" ? { seq: table.frame.seq } : { value }));
    const buttons = answers.map((one, index) => h("button", { class: `${index ? "" : "primary"} ${one.icon ? "pictured" : ""}`, "aria-label": one.label, "data-guard": true, onclick: () => answer(one) }, one.icon && icon(one.icon), h("span", {}, one.label)));
    banner.classList.toggle("brief", answers.length < 2 || answers.every((one) => one.icon));
    banner.replaceChildren(h("span", { hidden: !text }, text, " ", h("b", { role: "timer" })), h("span", { class: "answers", hidden: !buttons.length }, buttons));
  }
  clearInterval(countdown);
  if (seconds == null) return;
  const tick = () => (banner.querySelector("b").textContent = clockText(Math.max(0, seconds - (performance.now() - frame.arrivedAt) / 1000), true));
  countdown = setInterval(tick, 250);
  tick();
}
