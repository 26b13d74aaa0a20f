// Each player's name plate, with their clock. Boards place the plates; this keeps them current.
import { h, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { playSound } from "../sound.js";

const LOW_SECONDS = 8;

export function playerName(game, frame, seat) {
  const player = frame.players.find((other) => other.seat === seat);
  if (frame.one_device) return gettext("Player %(number)s", { number: seat + 1 });
  if (!player?.bot) return player?.name ?? "";
  const twins = frame.players.filter((other) => other.bot === player.bot);
  const name = game.bots[player.bot] ?? player.name;
  return twins.length > 1 ? `${name} ${twins.indexOf(player) + 1}` : name;
}

function noteOf(player) {
  if (player.left) return gettext("left");
  if (player.stand_in) return gettext("a bot stands in");
  return player.online === false ? gettext("away") : "";
}

function clockText(seconds, isBank) {
  const whole = Math.ceil(seconds);
  return isBank || whole > 99 ? `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}` : String(whole);
}

export class Plates {
  #plates = [];

  constructor(game) {
    this.game = game;
    setInterval(() => this.#tick(), 200);
  }

  of(seat) {
    this.#plates[seat] ??= h("div", { class: "plate", "data-seat": seat });
    return this.#plates[seat];
  }

  show(frame) {
    this.frame = frame;
    for (const player of frame.players) {
      const plate = this.of(player.seat);
      const name = playerName(this.game, frame, player.seat);
      const note = frame.status === "playing" || player.left ? noteOf(player) : "";
      const robot = player.bot || player.stand_in || (player.left && frame.status === "playing");
      plate.classList.toggle("to-move", frame.turn.includes(player.seat));
      plate.classList.toggle("away", Boolean(note));
      plate.replaceChildren(
        ...(robot ? [icon("bot")] : []),
        h("span", { class: "name", title: name }, name),
        h("span", { class: "note" }, note || (player.guest && !frame.one_device && !/^(Гость|Guest) \d+$/.test(name) ? gettext("guest") : "")),
        h("span", { class: "clock", role: "timer", hidden: true }),
      );
    }
    this.#tick();
  }

  // Time is counted from the frame's arrival, so the device's own clock may be anything.
  #tick() {
    const clock = this.frame?.clock;
    if (!clock) return;
    const gone = this.frame.paused ? 0 : (performance.now() - this.frame.arrivedAt) / 1000;
    clock.left.forEach((left, seat) => {
      const face = this.of(seat).querySelector(".clock");
      const running = clock.running.includes(seat);
      face.hidden = left === null || !(running || clock.bank);
      if (face.hidden) return;
      const seconds = Math.max(0, running ? left - gone : left);
      const low = running && seconds < LOW_SECONDS;
      if (seat === this.frame.seat) {
        if (low && !this.warned) playSound("low");
        this.warned = low;
      }
      face.className = `clock${clock.bank ? " bank" : ""}${running ? " running" : ""}${low ? " low" : ""}`;
      face.textContent = clockText(seconds, clock.bank);
    });
  }
}
