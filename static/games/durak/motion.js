// Cards in flight. The board draws the new position, and this shows how the cards got there.
import { card } from "../../js/cards.js";
import { animate, flyFrom, h } from "../../js/dom.js";

const LAST_LOOK_MS = 700;
const SWEEP_MS = 380;
const DEAL_MS = 70;

const centre = ({ left, top, width, height }) => [left + width / 2, top + height / 2];

// The table as it was when the bout closed, which one frame may skip over.
function lastTable(table, events) {
  const pairs = new Map(table.map(({ attack, defence }) => [attack, defence]));
  for (const event of events) {
    if (event.type === "discard" || event.type === "pickup") return [...pairs].map(([attack, defence]) => ({ attack, defence }));
    if (event.type === "beat") pairs.set(event.attack, event.card);
    const led = event.type === "attack" ? event.cards : event.type === "transfer" ? [event.card] : [];
    for (const attack of led) pairs.set(attack, null);
  }
}

export class Motion {
  // `board` has element, middle, hand, seats, bottom, showsOwnHand and host.
  constructor(board) {
    this.board = board;
  }

  #faces = () => [...this.board.element.querySelectorAll(":is(.hand, .pairs) [data-card]")];

  #holder(seat) {
    const { hand, seats, bottom } = this.board;
    return seat === bottom ? hand.element : seats[seat].fan;
  }

  // Call before the new position is drawn.
  prepare(table, events) {
    const closing = events.find(({ type }) => type === "discard" || type === "pickup");
    this.wait = 0;
    if (closing) {
      const shown = this.#faces().filter((face) => face.closest(".pairs")).length;
      this.wait = closing.cards.length > shown ? LAST_LOOK_MS : 0;
      this.board.middle.showPairs(lastTable(table, events));
      this.#sweep(closing);
    }
    this.before = new Map(this.#faces().map((face) => [face.dataset.card, { face, box: face.getBoundingClientRect() }]));
  }

  #sweep({ type, seat }) {
    const { element, middle, bottom, showsOwnHand } = this.board;
    // Cards taken into an open hand fly there themselves.
    if (type === "pickup" && seat === bottom && showsOwnHand) return;
    const origin = element.getBoundingClientRect();
    const [x, y] = centre((type === "discard" ? middle.discard : this.#holder(seat)).getBoundingClientRect());
    for (const face of this.#faces().filter((other) => other.closest(".pairs"))) {
      const [fromX, fromY] = centre(face.getBoundingClientRect());
      const style = { "--card": getComputedStyle(face).width, left: `${fromX - origin.left}px`, top: `${fromY - origin.top}px`, rotate: getComputedStyle(face).rotate };
      const ghost = h("div", { class: "ghost", style }, card(face.dataset.card));
      const flight = animate(ghost, [{ opacity: 1, offset: 0.7 }, { translate: `${x - fromX}px ${y - fromY}px`, scale: 0.5, opacity: 0 }], { duration: SWEEP_MS, delay: this.wait, easing: "ease-in-out" });
      if (!flight) return;
      element.append(ghost);
      flight.onfinish = () => ghost.remove();
    }
  }

  // Call after it is drawn.
  play(events) {
    const { host, bottom } = this.board;
    const closes = events.some(({ type }) => type === "discard" || type === "pickup");
    let drawn = 0;
    for (const face of this.#faces()) {
      const code = face.dataset.card;
      const was = this.before.get(code);
      const player = events.find((event) => event.type !== "draw" && (event.card === code || event.cards?.includes(code)))?.seat;
      if (was?.face === face) this.#shift(face, was.box);
      else if (was) flyFrom(face, was.box, { duration: 240, delay: closes ? this.wait : 0 });
      else if (player !== undefined) flyFrom(face, this.#holder(player));
      else if (face.closest(".hand")) this.#deal(face, (closes ? SWEEP_MS / 2 : 0) + DEAL_MS * drawn++);
      if (was?.face !== face && face.closest(".pairs")) host.sound("card");
    }
    for (const { type, seat, count } of events) {
      if (type !== "draw" || seat === bottom) continue;
      [...this.#holder(seat).children].slice(-count).forEach((back, at) => this.#deal(back, SWEEP_MS / 2 + DEAL_MS * at));
    }
    if (closes || drawn) host.sound("piece");
  }

  #deal(face, delay) {
    flyFrom(face, this.board.middle.deck, { delay });
    animate(face, [{ opacity: 0, scale: 0.5 }, { opacity: 1, offset: 0.2 }, { opacity: 1, scale: 1 }], { duration: 300, delay });
  }

  #shift(face, from) {
    const { left, top } = face.getBoundingClientRect();
    if (Math.hypot(left - from.left, top - from.top) < 1) return;
    for (const flight of face.getAnimations()) flight.cancel();
    const [[fromX, fromY], [x, y]] = [centre(from), centre(face.getBoundingClientRect())];
    animate(face, { translate: [`${fromX - x}px ${fromY - y}px`, "0 0"] }, { duration: 200 });
  }
}
