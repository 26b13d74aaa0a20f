// How each event looks and sounds. The position is already drawn; this shows how it came about.
import { card } from "../../js/cards.js";
import { h } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";
import { boxOf, Effects, FLIGHT_MS, spotOf } from "./effects.js";
import { pointsOf, SIX, TARGET } from "./rules.js";

/** @import {KonBoard} from "./board.js" */
/** @import {Spot} from "./effects.js" */
/** @import {KonEvent} from "./words.js" */

const MOVES = ["flip", "stop", "play", "throw", "rollback"];

export class Moments {
  effects = new Effects();

  /** @param {KonBoard} board */
  constructor(board) {
    this.board = board;
  }

  /**
   * Play each move's events one after another, and then the game's end if it has winners.
   * @type {(events: KonEvent[], held: Map<string, Spot>, winners: number[]) => void}
   */
  play(events, held, winners) {
    this.effects.batch(() => {
      let at = 0;
      for (const event of events) {
        // Moves that came in one frame had no pause between them, so none waits for another.
        if (MOVES.includes(event.type)) at = 0;
        if (event.type === "deal") at = this.#deal(at);
        else if (event.type === "draw") this.#draw(event, at);
        else if (event.type === "stop") at = this.#freeze(event, at);
        else if (event.type === "collapse") at = this.#fall(event, at);
        else if (event.type === "round") at = this.#pay(event, at, winners.length > 0);
        else if (event.card) at = this.#land(event, held, at);
      }
      if (winners.length) this.#crown(winners, at);
    });
  }

  /** @type {(name: string, at: number) => void} */
  #sound(name, at) {
    this.effects.later(() => this.board.host.sound(name), at);
  }

  /** @param {number} seat */
  #hands(seat) {
    return { ...spotOf(this.board.seats[seat].plate), width: 22 };
  }

  /** @type {(seat: number, points: number) => Spot} */
  #onTower(seat, points) {
    const { left, width, bottom } = boxOf(this.board.seats[seat].tower.element);
    const { unit, card: across } = this.board.scale;
    return { x: left + width / 2, y: bottom - points * unit, width: across };
  }

  #centre() {
    return { ...spotOf(this.board.ground), y: this.#onTower(0, TARGET * 0.55).y };
  }

  /** @param {number} at */
  #deal(at) {
    const { effects } = this;
    const { head, seats, frame } = this.board;
    const [deck, pot] = [spotOf(head.top), spotOf(head.pile)];
    const living = seats.filter(({ seat }) => frame.view.status[seat] !== "out");
    const places = living.map(({ seat }) => this.#hands(seat));
    const own = [...this.board.hand.buttons].map(([code, button]) => ({
      code,
      button,
      spot: spotOf(button.children[0]),
    }));
    living.forEach(({ seat }, index) => {
      if (!frame.view.honour.includes(seat))
        effects.chips(Math.min(2, frame.view.ante), places[index], pot, at);
      if (seat !== frame.view.seat) effects.card(null, deck, places[index], at + 80 + index * 50);
    });
    own.forEach(({ code, button, spot }, index) => {
      effects.card(code, deck, spot, at + index * 70, true);
      effects.reveal(button, at + index * 70 + FLIGHT_MS - 60, 60);
    });
    effects.pop(head.pile, at + 420);
    this.#sound("card", at);
    return at + FLIGHT_MS;
  }

  /** @type {(event: KonEvent, at: number) => void} */
  #draw({ seat, card: code }, at) {
    const button = this.board.hand.buttons.get(code);
    this.effects.card(
      button ? code : null,
      spotOf(this.board.head.top),
      button ? spotOf(button.children[0]) : this.#hands(seat),
      at,
      Boolean(button),
    );
    this.effects.reveal(button, at + FLIGHT_MS - 60, 60);
  }

  /** @type {(event: KonEvent, held: Map<string, Spot>, at: number) => number} */
  #land({ type, seat, target, card: code, before, sum }, held, at) {
    const { effects } = this;
    const { tower } = this.board.seats[target];
    const { unit, card: width } = this.board.scale;
    const from =
      type === "flip" ? spotOf(this.board.head.top) : (held.get(code) ?? this.#hands(seat));
    const landed = at + FLIGHT_MS;
    const half = (width * 0.7) / unit;
    if (sum < before) {
      effects.card(code, from, { ...this.#onTower(target, half * 0.6), width: width * 0.7 }, at);
      effects.animate(
        tower.body,
        [{ transform: `translateY(${-SIX * unit}px)` }, { transform: "none" }],
        landed,
        420,
        "cubic-bezier(.5, 0, .3, 1.25)",
      );
      effects.burst("dust", 6, this.#onTower(target, 0), {
        reach: width * 0.7,
        delay: landed + 100,
        duration: 600,
      });
      effects.pop(tower.sunk, landed);
    } else {
      effects.card(
        code,
        from,
        this.#onTower(target, Math.max(sum - Math.min(half, pointsOf(code)), half)),
        at,
        type === "flip",
      );
      effects.reveal(tower.storeys.querySelector(`[data-card="${code}"] > svg`), landed - 60, 80);
      effects.animate(
        tower.storeys,
        [
          { transform: "none" },
          { transform: "scale(1.03, .97)", offset: 0.3 },
          { transform: "none" },
        ],
        landed - 30,
        260,
      );
    }
    effects.pop(tower.label, sum < before ? landed + 250 : landed - 60);
    this.#sound("card", landed - 120);
    return landed;
  }

  /** @type {(event: KonEvent, at: number) => number} */
  #freeze({ seat, sum }, at) {
    const { tower } = this.board.seats[seat];
    this.effects.animate(tower.ice, [{ transform: "scaleY(0)" }, { transform: "none" }], at, 380);
    this.effects.animate(
      tower.label.querySelector(".flake"),
      [
        { opacity: 0, transform: "rotate(-180deg) scale(3)" },
        { opacity: 1, transform: "none" },
      ],
      at + 150,
      420,
    );
    this.effects.burst("spark frost", 8, this.#onTower(seat, Math.max(1, sum - 1)), {
      reach: this.board.scale.card * 0.8,
      fall: 24,
      delay: at + 250,
      duration: 700,
    });
    this.#sound("freeze", at);
    return at + 380;
  }

  /** @type {(event: KonEvent, at: number) => number} */
  #fall({ seat, by, chips }, at) {
    const { effects } = this;
    const { seats, scale } = this.board;
    const { tower } = seats[seat];
    const foot = this.#onTower(seat, 0);
    const side = foot.x > this.#centre().x ? -1 : 1;
    const lean = [0, -2.5, 3, 9].map((turn) => ({ transform: `rotate(${turn * side}deg)` }));
    effects.animate(tower.body, [...lean, { transform: "none" }], at, 720, "ease-in-out");
    const storeys = /** @type {HTMLElement[]} */ ([...tower.storeys.children]);
    storeys.forEach((storey, index) => {
      const drop = Number.parseFloat(storey.style.bottom) + scale.unit * 4;
      const way = index % 2 ? -side : side;
      const down = `translate(${way * scale.card * 0.4}px, ${drop}px) rotate(${way * 70}deg) scale(.6)`;
      effects.animate(
        storey,
        [
          { opacity: 1, transform: "none" },
          { opacity: 1, offset: 0.8 },
          { opacity: 0, transform: down },
        ],
        at + 340 + index * 25,
        400,
        "cubic-bezier(.5, 0, .9, .6)",
      );
    });
    const crashed = at + 680;
    effects.animate(
      tower.heap,
      [
        { opacity: 0, transform: "translateY(-14px)" },
        { opacity: 1, transform: "translateY(3px)", offset: 0.4 },
        { opacity: 1, transform: "none" },
      ],
      crashed - 40,
      240,
    );
    effects.pop(tower.label, crashed);
    effects.burst("dust", 8, foot, { reach: scale.card, delay: crashed - 40, duration: 700 });
    effects.animate(
      this.board.ground,
      [0, 3, -2, 1, 0].map((y) => ({ transform: `translateY(${y}px)` })),
      crashed,
      240,
    );
    this.#sound("crash", crashed - 200);
    if (chips) effects.chips(chips, spotOf(seats[seat].chips), spotOf(seats[by].chips), crashed);
    return crashed + 100;
  }

  /** @type {(event: KonEvent, at: number, last: boolean) => number} */
  #pay({ winner, reason, pot, statuses }, at, last) {
    const { effects } = this;
    const { seats, head, news, frame, line } = this.board;
    effects.reveal(news.summary, at);
    for (const { gain } of seats) effects.pop(gain, at + 300);
    if (winner === null) return at;
    const { tower, crown } = seats[winner];
    const purse = this.#hands(winner);
    const grand = reason === "ochko" || reason === "golden";
    // The result opens soon after a game's last move, and its victory has to be seen first.
    const shown = last ? 950 : 1500;
    effects.reveal(tower.shine, at, 400);
    effects.pop(crown, at + 200);
    if (reason === "ochko") {
      effects.animate(
        line,
        [{ transform: "none" }, { transform: "scaleY(4)", offset: 0.2 }, { transform: "none" }],
        at,
        700,
      );
      effects.proclaim(
        gettext("Twenty-one!"),
        h("span", { class: "medal" }, TARGET),
        this.#centre(),
        at,
        shown,
      );
      effects.burst("spark", 14, this.#onTower(winner, TARGET), {
        reach: 90,
        fall: 40,
        delay: at,
        duration: 1000,
      });
      for (const { seat } of seats) {
        if (seat !== winner && statuses[seat] !== "out" && frame.view.summary?.bonus)
          effects.chips(1, this.#hands(seat), purse, at + 700);
      }
    } else if (reason === "golden") {
      const aces = frame.view.towers[winner].filter((code) => code[0] === "A").slice(0, 2);
      effects.proclaim(
        gettext("Golden aces!"),
        h(
          "span",
          { class: "aces" },
          aces.map((code) => card(code)),
        ),
        this.#centre(),
        at,
        shown,
      );
      effects.burst("spark", 20, this.#centre(), {
        reach: 170,
        fall: 50,
        delay: at + 100,
        duration: shown,
      });
    }
    if (grand) this.#sound(reason, at);
    const paid = effects.chips(pot, spotOf(head.pot), purse, at + (grand ? 600 : 150));
    this.#sound("chips", paid - 400);
    return at + (grand ? shown - 100 : 600);
  }

  /** @type {(winners: number[], at: number) => void} */
  #crown(winners, at) {
    const { host, frame } = this.board;
    const mine = host.live && frame.seat !== null && winners.includes(frame.seat);
    const faces = winners.map((seat) => host.face(seat).cloneNode(true));
    const text = mine
      ? gettext("Victory!")
      : winners.map((seat) => host.shortNameOf(seat, 10)).join(", ");
    this.effects.proclaim(
      text,
      h("span", { class: "victor" }, h("i", { class: "crown" }), faces),
      this.#centre(),
      at,
      2000,
    );
    this.effects.burst("confetti", 28, this.#centre(), {
      reach: 200,
      fall: 150,
      delay: at + 100,
      duration: 1900,
    });
    if (mine || frame.seat === null || !host.live) this.#sound("victory", at);
  }
}
