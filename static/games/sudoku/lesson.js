// A hint, shown one step of reasoning at a time.
import { h, icon } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";
import { candidates, CELLS, PEERS, unitCells } from "./rules.js";
import { cellName, explain } from "./words.js";

export class Lesson {
  hint = null;
  #title = h("h2");
  #text = h("p");

  // `board` has host, redraw() and select(cell).
  constructor(board) {
    this.board = board;
    this.forward = h("button", { class: "primary", "data-do": "forward", "data-guard": "own", onclick: () => this.advance() });
    const close = h("button", { class: "quiet", "data-do": "close", "data-guard": "own", "aria-label": gettext("Close the hint"), onclick: () => board.select(this.cell) }, icon("close"));
    this.element = h("div", { class: "lesson", hidden: true }, this.#title, this.#text, h("div", { class: "answers" }, this.forward, close));
  }

  get cell() {
    return this.hint.steps.at(-1).cells[0];
  }

  open(hint) {
    this.hint = hint;
    this.element.hidden = false;
    this.#show(0);
    this.forward.focus({ preventScroll: true });
  }

  close() {
    this.hint = null;
    this.element.hidden = true;
  }

  advance() {
    if (this.at + 1 < this.hint.steps.length) return this.#show(this.at + 1);
    this.board.host.move(this.hint.move);
    this.board.select(this.cell);
  }

  #show(at) {
    this.at = at;
    const { steps } = this.hint;
    const step = steps[at];
    const [name, reasoning] = explain(step);
    const last = step.technique === "wrong_digit" ? gettext("Erase") : gettext("Write %(digit)s", { digit: step.digits[0] });
    this.#title.replaceChildren(name, steps.length > 1 ? h("small", {}, ` ${at + 1}/${steps.length}`) : "");
    this.#text.textContent = reasoning;
    this.forward.textContent = at + 1 < steps.length ? gettext("Next step") : last;
    this.board.host.say(`${name}. ${reasoning} ${step.cells.map(cellName).join("; ")}.`);
    this.board.redraw();
  }

  // What the grid shows of this step. True candidates replace the player's notes where it matters.
  marks(grid) {
    const steps = this.hint.steps.slice(0, this.at + 1);
    const { technique, cells, digits, units, eliminations } = steps.at(-1);
    const struck = steps.flatMap((step) => step.eliminations);
    const isSingle = !eliminations.length;
    const struckIn = (list, cell) => list.filter((one) => one.cell === cell).map((one) => String(one.digit));
    const shaded = technique === "naked_single" ? PEERS[cells[0]] : units.flatMap(unitCells);
    const crossed = isSingle ? struck : eliminations;
    const notes = CELLS.map((cell) => {
      const gone = struckIn(struck, cell).filter((digit) => !struckIn(crossed, cell).includes(digit));
      const matters = cells.includes(cell) || struckIn(crossed, cell).length;
      return matters ? candidates(grid, cell).filter((digit) => !gone.includes(digit)).join("") : "";
    });
    return { outlined: cells, shaded, digits: technique === "wrong_digit" ? [] : digits.map(String), notes, struck: crossed };
  }
}
