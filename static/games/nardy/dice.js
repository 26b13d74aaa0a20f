// The dice in the middle of the board: the roll to play, and the one played before it.
import { animate, h, svg } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";
import { allDice } from "./turn.js";

// Places on a grid of three by three.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

function die(value, seat, spent) {
  const pips = PIPS[value].map((place) => svg("circle", { cx: 27 + 23 * (place % 3), cy: 27 + 23 * Math.floor(place / 3), r: 9 }));
  return svg("svg", { class: "die", viewBox: "0 0 100 100", "data-seat": seat, "data-value": value, "data-spent": spent }, pips);
}

export class Dice {
  halves = [0, 1].map(() => h("div", { class: "dice", role: "img" }));
  element = h("div", { class: "throws" }, this.halves);

  // Each player throws on the half to their own right.
  show(view, left, bottom) {
    this.halves.forEach((half, seat) => {
      const { values, spent } = this.#faces(view, left, seat);
      const shown = JSON.stringify([values, spent]);
      half.dataset.edge = seat === bottom ? "bottom" : "top";
      half.hidden = !values.length;
      if (shown === half.dataset.shown) return;
      half.dataset.shown = shown;
      half.replaceChildren(...values.map((value, index) => die(value, seat, spent[index])));
      const unplayed = values.filter((_, index) => !spent[index]);
      half.setAttribute("aria-label", unplayed.length ? gettext("Dice: %(dice)s", { dice: unplayed.join(", ") }) : gettext("Played: %(dice)s", { dice: values.join(", ") }));
    });
  }

  #faces({ turn, dice, last, opening }, left, seat) {
    if (seat === turn && dice.length) {
      const values = allDice(dice);
      return { values, spent: values.map((value, index) => (values.length > 2 ? index < values.length - left.length : !left.includes(value))) };
    }
    if (last) return { values: last.seat === seat ? allDice(last.dice).slice(0, 2) : [], spent: [true, true] };
    return { values: opening.slice(seat, seat + 1), spent: [dice.length > 0] };
  }

  roll(seat, delay) {
    [...this.halves[seat].children].forEach((face, index) => animate(face, [
      { opacity: 0, translate: "120% -40%", rotate: `${200 + 70 * index}deg`, scale: 1.4 },
      { opacity: 1, offset: 0.25 },
      { opacity: 1, translate: "0 0", rotate: "0deg", scale: 1 },
    ], { duration: 380, delay: delay + 40 * index }));
  }
}
