// Before and after the game: the waiting room and the result.
import { byId, h, icon } from "../dom.js";
import { offerCheck } from "../fair/button.js";
import { gettext } from "../i18n.js";
import { request, savePreference } from "../requests.js";
import { playSound } from "../sound.js";
import { toast } from "./banners.js";
import { outcome } from "./words.js";

const READING_MS = 3000;

export function setUpWaitingRoom(table) {
  const onSubmit = (id, work) => byId(id)?.addEventListener("submit", (event) => {
    event.preventDefault();
    work(new FormData(event.target));
  });
  // The form's own answer brings the new page.
  byId("join")?.addEventListener("submit", () => (table.leaving = true));
  onSubmit("add-bot", (form) => table.act("add_bot", { value: form.get("bot") }));
  onSubmit("nickname", (form) => savePreference("nickname", form.get("nickname")).catch((error) => toast(error.message)));
}

export const hasBegun = (frame) => frame.status !== "waiting" && frame.players.length === frame.seats;

export function showWaitingRoom(frame, table) {
  const { nameOf } = table.stage;
  byId("waiting").hidden = frame.status !== "waiting";
  byId("board").hidden = !hasBegun(frame);
  if (frame.status !== "waiting") return;
  byId("add-bot")?.toggleAttribute("hidden", !frame.can.includes("add_bot"));
  const line = (_, seat) => {
    const player = frame.players.find((other) => other.seat === seat);
    if (!player) return h("li", { class: "free" }, icon("user"), gettext("A free seat"));
    const remove = h("button", { class: "tool", "aria-label": gettext("Remove the bot"), onclick: () => table.act("remove_bot", { value: String(seat) }) }, icon("close"));
    const tag = seat === frame.seat ? gettext("you") : player.guest && gettext("guest");
    return h("li", {}, icon(player.bot ? "bot" : "user"), h("span", { class: "grow" }, nameOf(seat)), tag && h("span", { class: "muted" }, tag), player.bot && frame.can.includes("add_bot") && remove);
  };
  byId("sitters").replaceChildren(...Array.from({ length: frame.seats }, line));
}

function reason(frame, stage) {
  if (!hasBegun(frame)) return gettext("The table was closed before the game began.");
  if (frame.sealed) return gettext("A moderator stopped it. Players find the reason in their notices.");
  if (!frame.ending) return stage.board.conclusion?.(frame);
  const seat = frame.leavers.at(-1);
  const resigned = frame.ending === "close" && seat === frame.seat;
  return stage.describe({ type: "table", kind: resigned ? "resign" : frame.ending, seat }).text;
}

function rematchLabel(frame) {
  if (frame.seats === 1) return gettext("New game");
  const withPeople = frame.players.filter((player) => !player.bot).length > 1 && !frame.one_device;
  return frame.rematch && withPeople ? gettext("Accept the rematch") : gettext("Rematch");
}

// Ratings and statistics, which the ladder works out just after the game.
async function showChanges(code) {
  for (let attempt = 1; attempt <= 20; attempt++) {
    const response = await fetch(`/t/${code}/changes/`).catch(() => null);
    if (response?.status === 200) return void (byId("result-more").innerHTML = await response.text());
    await new Promise((resume) => setTimeout(resume, 200 * attempt));
  }
}

let announced = false;

export function showResult(frame, stage, justEnded) {
  byId("result-title").textContent = outcome(frame, stage.nameOf);
  byId("result-reason").textContent = (frame.seats === 1 && frame.ending ? "" : reason(frame, stage)) ?? "";
  byId("result").querySelector('[data-act="rematch"]').textContent = rematchLabel(frame);
  const ranked = frame.places && frame.seats > 1 ? frame.players.toSorted((a, b) => frame.places[a.seat] - frame.places[b.seat]) : [];
  const isSeries = frame.players.some((player) => player.wins > (frame.places?.[player.seat] === 1));
  byId("places").replaceChildren(...ranked.map(({ seat, wins }) => h("li", { class: `${frame.places[seat] === 1 ? "first" : ""} ${seat === frame.seat && !frame.one_device ? "own" : ""}` },
    h("b", {}, frame.places[seat]),
    h("span", { class: "grow" }, stage.nameOf(seat)),
    isSeries && h("span", { class: "muted" }, gettext("wins: %(count)s", { count: wins })))));
  byId("show-result").hidden = false;
  if (announced) return;
  announced = true;
  // The last move and its outcome stay in view first.
  const delay = !justEnded || frame.ending ? 0 : frame.seats === 1 ? READING_MS / 3 : READING_MS;
  setTimeout(() => {
    if (justEnded && frame.places && frame.seat !== null) playSound(frame.places[frame.seat] === 1 ? "win" : "lose");
    // Only somebody in the middle of a message is left alone.
    if (document.activeElement?.closest(".chat") && document.activeElement.value) return;
    for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
    byId("result").showModal();
  }, delay);
  for (const link of document.querySelectorAll("[data-needs-log]")) link.hidden = !frame.length || frame.sealed;
  document.querySelector("[data-needs-places]")?.toggleAttribute("hidden", !frame.places);
  offerCheck(() => request(`/api/v1/tables/${frame.id}/record`), frame.id);
  if (frame.kind === "ranked" || frame.seats === 1) showChanges(frame.id);
  dispatchEvent(new CustomEvent("game-over", { detail: frame }));
}
