// Brings the player to their tournament game, or shows the way there.
import { h, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { guardTaps } from "../lobby/taps.js";
import { playSound } from "../sound.js";
import { answerTo } from "./call-rules.js";

const href = new URL("../../css/tournament-call.css", import.meta.url).pathname;
const strip = h("aside", { id: "tournament-call", "aria-label": gettext("Tournament") });
const buttonsMoved = guardTaps(strip);
// At a table it stays within the bar, so that the board is never covered.
const onload = () => (document.querySelector(".at-table .bar") ?? document.body).append(strip);
document.head.append(h("link", { rel: "stylesheet", href, onload }));

let [offered, dismissed, going] = ["", "", ""];

function isTyping() {
  const field = document.activeElement;
  const isText = field instanceof HTMLTextAreaElement || field instanceof HTMLInputElement;
  const takesText = isText && !field.readOnly && !["radio", "checkbox"].includes(field.type);
  return takesText && field.value !== "";
}

/** @param {import("./call-rules.js").Call} call */
function offer(call) {
  const dismiss = () => {
    dismissed = call.table;
    show(call);
  };
  strip.replaceChildren(
    h(
      "p",
      { role: "alert" },
      h("strong", {}, gettext("Your round %(round)s", { round: call.round })),
      h("span", {}, call.name),
    ),
    h("a", { class: "button gold", href: call.table }, gettext("To the table")),
    h(
      "button",
      { class: "quiet", "aria-label": gettext("Close"), onclick: dismiss },
      icon("close"),
    ),
  );
  buttonsMoved();
  if (!call.has_come) playSound("turn");
}

/** @param {import("./call-rules.js").Call | null} call */
export function show(call) {
  const place = { path: location.pathname, inView: !document.hidden, isTyping: isTyping() };
  const answer = call?.table === dismissed ? "nothing" : answerTo(call, place);
  // The tournament's own page already has the button.
  strip.hidden = answer !== "offer" || Boolean(document.querySelector(".tournament"));
  const alarm = `● ${gettext("To the table")} — `;
  const isUrgent = answer === "offer" && !call?.has_come;
  document.title = (isUrgent ? alarm : "") + document.title.replace(alarm, "");
  // The call is repeated until the player comes, and must not restart a slow page's loading.
  if (call && answer === "go" && going !== call.table) {
    going = call.table;
    location.assign(going);
  }
  if (call && answer === "offer" && offered !== call.table) {
    offered = call.table;
    offer(call);
  }
}
