// Messages that float over the board: errors, the connection, and questions from the table.
import { byId, h } from "../dom.js";
import { gettext } from "../i18n.js";

let toastTimer = setTimeout(() => (byId("toast").hidden = true), 8000);

export function toast(text) {
  Object.assign(byId("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), 2000 + text.length * 50);
}

export function showConnection(online, reason = gettext("No connection. Reconnecting…")) {
  const banner = byId("offline");
  if (online && !banner.hidden) toast(gettext("Connected again"));
  Object.assign(banner, { textContent: reason, hidden: online });
}

function question(frame, table) {
  const can = (action) => frame.can.includes(action) && !table.board.handles?.includes(action);
  const { offer } = frame;
  if (can("return")) return [gettext("A bot is playing for you."), ["return", gettext("I am back")]];
  if (offer && !offer.declined && frame.seat !== null && frame.status === "playing") {
    if (offer.seat === frame.seat) return [gettext("Waiting for an answer…")];
    const text = offer.kind === "draw" ? gettext("Your rival offers a draw.") : gettext("Your rival asks to take a move back.");
    return [text, ["accept", gettext("Accept")], ["decline", gettext("Decline")]];
  }
  if (frame.status === "playing" && frame.players[frame.seat]?.left) return [gettext("You have left the game; a bot plays it out."), ["home", gettext("To the front page")]];
  if (frame.rematch && can("rematch") && frame.seats > 1) return [gettext("A rematch is on offer."), ["rematch", gettext("Accept")]];
  if (can("rush")) return ["", ["rush", gettext("Skip to the end")]];
  if (can("ready")) return ["", ["ready", gettext("Next")]];
  if (frame.status === "aborted" && !frame.length) return ["", ["home", gettext("To the front page")]];
  return [];
}

export function showQuestion(frame, table) {
  const asked = question(frame, table);
  const banner = byId("ask");
  if (banner.dataset.asked === String(asked)) return;
  const [text, ...answers] = asked;
  banner.dataset.asked = asked;
  banner.hidden = !asked.length;
  banner.classList.toggle("bare", !text);
  const answer = (action) => (action === "home" ? location.assign("/") : table.act(action, action === "accept" ? { seq: table.frame.seq } : {}));
  banner.replaceChildren(text ?? "", ...answers.map(([action, label], index) => h("button", { class: index ? null : "primary", "data-guard": true, onclick: () => answer(action) }, label)));
}
