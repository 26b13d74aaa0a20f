// Before and after the game: the waiting room and the result.
import { byId, h, icon } from "../dom.js";
import { offerCheck } from "../fair/button.js";
import { gettext } from "../i18n.js";
import { request, savePreference } from "../requests.js";
import { playSound } from "../sound.js";
import { toast } from "./banners.js";
import { describeTableEvent, outcome } from "./words.js";

const READING_MS = 3000;

export function setUpWaitingRoom(table) {
  const onSubmit = (id, work) => byId(id)?.addEventListener("submit", (event) => {
    event.preventDefault();
    work(new FormData(event.target));
  });
  onSubmit("add-bot", (form) => table.act("add_bot", { value: form.get("bot") }));
  onSubmit("nickname", (form) => savePreference("nickname", form.get("nickname")).catch((error) => toast(error.message)));
}

export function showWaitingRoom(frame, nameOf) {
  const begun = frame.status !== "waiting";
  byId("waiting").hidden = begun;
  byId("board").hidden = !begun;
  if (begun) return;
  byId("add-bot")?.toggleAttribute("hidden", !frame.can.includes("add_bot"));
  const line = (_, seat) => {
    const player = frame.players.find((other) => other.seat === seat);
    if (!player) return h("li", { class: "free" }, icon("user"), gettext("A free seat"));
    const tag = seat === frame.seat ? gettext("you") : player.guest && gettext("guest");
    return h("li", {}, icon(player.bot ? "bot" : "user"), h("span", { class: "grow" }, nameOf(seat)), tag && h("span", { class: "muted" }, tag));
  };
  byId("sitters").replaceChildren(...Array.from({ length: frame.seats }, line));
}

function reason(frame, stage) {
  const leaver = frame.players.findLast((player) => player.left);
  return frame.ending ? describeTableEvent({ kind: frame.ending, seat: leaver?.seat }, stage.nameOf) : stage.board.conclusion?.(frame);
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
  if (announced) return;
  announced = true;
  // The last move and its outcome stay in view first.
  const delay = !justEnded || frame.ending ? 0 : frame.seats === 1 ? READING_MS / 3 : READING_MS;
  setTimeout(() => {
    if (justEnded && frame.places && frame.seat !== null) playSound(frame.places[frame.seat] === 1 ? "win" : "lose");
    if (document.activeElement?.closest(".chat")) return;
    for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
    byId("result").showModal();
  }, delay);
  for (const link of document.querySelectorAll("[data-needs-log]")) link.hidden = !frame.length;
  offerCheck(() => request(`/api/v1/tables/${frame.id}/record`), frame.id);
  if (frame.kind === "ranked" || frame.seats === 1) showChanges(frame.id);
  dispatchEvent(new CustomEvent("game-over", { detail: frame }));
}
