// The time and the count of moves in a game for one.
import { h } from "../../js/dom.js";
import { gettext, ngettext } from "../../js/i18n.js";
import { afterBoard } from "../../js/table/after-board.js";
import { clockIsShown } from "./clock-switch.js";

function clockText(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = (number) => String(number).padStart(2, "0");
  return hours ? `${hours}:${padded(minutes)}:${padded(rest)}` : `${minutes}:${padded(rest)}`;
}

export class Meter {
  #time = h("b", { role: "timer" });
  #moves = h("span", { class: "moves" });
  element = h("div", { class: "meter" }, this.#time, this.#moves);

  constructor({ live, seconds }) {
    Object.assign(this, { live, seconds });
    if (live) setInterval(() => this.#tick(), 250);
  }

  show(frame) {
    this.frame = frame;
    afterBoard(frame, () => (this.#moves.textContent = ngettext("%(n)s move", "%(n)s moves", frame.view.moves)));
    this.#tick();
  }

  withTime(sentence) {
    const seconds = this.#seconds();
    return seconds == null ? sentence : `${sentence} ${gettext("Time: %(time)s.", { time: clockText(seconds) })}`;
  }

  // The statistics round the server's time of an ended game, so the board does too.
  #seconds() {
    const { elapsed, arrivedAt, status } = this.frame ?? {};
    if (elapsed == null) return null;
    if (this.seconds) return this.seconds();
    return this.live && status === "playing" ? elapsed + (performance.now() - arrivedAt) / 1000 : Math.round(elapsed);
  }

  #tick() {
    const seconds = this.#seconds();
    const text = seconds == null || !clockIsShown() ? "" : clockText(seconds);
    if (text !== this.#time.textContent) this.#time.textContent = text;
  }
}
