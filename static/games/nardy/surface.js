// The points, the bar, the two trays and the checkers on them. A place is named as White numbers
// it ("1"…"24"), or "bar0", "off1" and so on, by seat.
import { flyFrom, h, setStyle } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";
import { Cursor } from "../duel/gestures.js";
import { disc } from "../duel/surround.js";
import { across, BAR, OFF } from "./turn.js";

export const STEP_MS = 260;
const TALLEST = 5;
const run = (first, step) => Array.from({ length: 6 }, (_, index) => first + step * index);

export class Surface {
  cells = new Map();
  grid = h("div", { class: "points", role: "grid", "aria-label": gettext("Board") });
  cursor = new Cursor(this.grid);
  element = h("div", { class: "playfield" }, this.grid);

  placeOf(seat, point) {
    if (point === OFF || point === BAR) return `${point === OFF ? "off" : "bar"}${seat}`;
    return String(seat ? across(this.variant, point) : point);
  }

  // A seat's number for a place; the rival's bar and tray have none.
  pointOf(seat, place) {
    if (Number(place)) return seat ? across(this.variant, Number(place)) : Number(place);
    return { [`off${seat}`]: OFF, [`bar${seat}`]: BAR }[place];
  }

  cellOf = (seat, point) => this.cells.get(this.placeOf(seat, point));
  checkersOn = (seat, point) => [...(this.cellOf(seat, point)?.querySelectorAll(`.disc[data-seat="${seat}"]`) ?? [])];

  face(variant, bottom) {
    if (bottom === this.bottom) return;
    Object.assign(this, { variant, bottom });
    const focused = this.cursor.hasFocus && this.cursor.cell.dataset.place;
    this.cells.clear();
    const cell = (kind, seat, point) => {
      const place = this.placeOf(seat, point);
      const button = h("button", { class: kind, role: "gridcell", tabindex: -1, "data-place": place, "data-odd": point % 2 === 1 }, h("span", { class: "number", "aria-hidden": true }), h("span", { class: "stack-of" }));
      return this.cells.set(place, button).get(place);
    };
    const points = (first, step) => run(first, step).map((point) => cell("point", bottom, point));
    const bar = (seat) => (variant === "short" ? cell("hinge", seat, BAR) : h("span", { class: "hinge", "aria-hidden": true }));
    const row = (edge, ...cells) => h("div", { role: "row", "data-edge": edge }, cells);
    this.grid.replaceChildren(
      row("top", cell("tray", 1 - bottom, OFF)),
      row("top", points(13, 1), bar(bottom), points(19, 1)),
      row("bottom", points(12, -1), bar(1 - bottom), points(6, -1)),
      row("bottom", cell("tray", bottom, OFF)));
    this.cursor.restOn(this.cells.get(focused) ?? this.cellOf(bottom, 24));
    if (focused) this.cursor.focus();
  }

  // Checkers that left a point fly to those that gained one. Returns how many flights there are.
  place(sides, moving) {
    const flights = sides.map((side, seat) => {
      const [left, gained] = [[], []];
      for (let point = BAR; point >= OFF; point--) {
        const present = this.checkersOn(seat, point);
        left.push(...present.slice(side[point]).map((checker) => ({ checker, box: checker.getBoundingClientRect() })));
        for (let count = present.length; count < side[point]; count++) gained.push(point);
      }
      return { left, gained };
    });
    for (const { checker } of flights.flatMap(({ left }) => left)) checker.remove();
    const arrivals = flights.map(({ gained }, seat) => gained.map((point) => this.cellOf(seat, point).lastChild.appendChild(disc(seat))));
    for (const cell of this.cells.values()) this.#stack(cell.lastChild);
    const most = Math.max(...flights.map(({ left }) => left.length));
    if (!moving) return 0;
    arrivals.forEach((checkers, seat) => checkers.forEach((checker, index) => {
      flyFrom(checker, flights[seat].left[index]?.box, { duration: STEP_MS, delay: most > 4 ? 0 : index * STEP_MS * 0.7 });
    }));
    return most > 4 ? 1 : most;
  }

  #stack(stack) {
    const checkers = [...stack.children];
    setStyle(stack, { "--count": checkers.length });
    checkers.forEach((checker, index) => {
      setStyle(checker, { "--index": index });
      checker.dataset.count = index === checkers.length - 1 && checkers.length > TALLEST ? checkers.length : "";
    });
  }
}
