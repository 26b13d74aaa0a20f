// The time and the count of moves in a game for one.
import { h } from "../../js/dom.js";
import { ngettext } from "../../js/i18n.js";

function clockText(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = (number) => String(number).padStart(2, "0");
  return hours ? `${hours}:${padded(minutes)}:${padded(rest)}` : `${minutes}:${padded(rest)}`;
}

export class Meter {
  #time = h("b", { role: "timer" });
  #moves = h("span", { class: "moves" });
  element = h("div", { class: "meter" }, this.#time, this.#moves);

  constructor(live) {
    this.live = live;
    if (live) setInterval(() => this.#tick(), 250);
  }

  show(frame) {
    this.frame = frame;
    this.#moves.textContent = ngettext("%(n)s move", "%(n)s moves", frame.view.moves);
    this.#tick();
  }

  #tick() {
    const { elapsed, arrivedAt, status } = this.frame ?? {};
    const since = this.live && status === "playing" ? (performance.now() - arrivedAt) / 1000 : 0;
    const text = elapsed == null ? "" : clockText(elapsed + since);
    if (text !== this.#time.textContent) this.#time.textContent = text;
  }
}
