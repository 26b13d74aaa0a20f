// The dialog that opens a table against the computer at the position on the board.
import { byId } from "../dom.js";
import { request } from "../requests.js";

/** @param {import("./main.js").Replay} replay */
export function offerPlayingOn(replay) {
  const form = byId("play-on")?.querySelector("form");
  if (!form) return;
  const fault = /** @type {HTMLElement} */ (form.querySelector("[role=alert]"));
  const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
  // A finished game cannot go on, so its last position stands for the one before the end.
  const length = () =>
    Math.min(
      replay.at,
      replay.frames.findLastIndex(({ over }) => !over),
    );
  const prepare = () => {
    replay.pause();
    replay.go(length());
    fault.textContent = "";
    Object.assign(form.elements.namedItem("seat") ?? {}, { value: String(replay.seat) });
  };
  for (const opener of document.querySelectorAll('[data-opens="play-on"]'))
    opener.addEventListener("click", prepare);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const chosen = new FormData(form);
    const order = { length: length(), seat: Number(chosen.get("seat")), bot: chosen.get("bot") };
    button.disabled = true;
    try {
      location.assign((await request("/review/play-on/", { ...replay.source, ...order })).url);
    } catch (error) {
      fault.textContent = /** @type {Error} */ (error).message;
      button.disabled = false;
    }
  };
  addEventListener("pageshow", () => Object.assign(button, { disabled: false }));
}
