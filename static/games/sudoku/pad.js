// The digits and tools beside the grid.
import { h, icon, svg } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";
import { DIGITS } from "./rules.js";

const drawing = (d) => svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d }));
const PENCIL = "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4";
const ERASER = "M9 5h12v14H9l-6-7zM12 9l6 6M18 9l-6 6";

export class Pad {
  constructor({ enter, toggleNotes, erase, undo, hint }) {
    const tool = (name, picture, label, onclick) => h("button", { class: "on-felt", "data-do": name, onclick }, picture, h("small", {}, label));
    this.digits = DIGITS.map((digit) => h("button", { class: "digit", "data-digit": digit, onclick: () => enter(digit) }, h("b", {}, digit), h("small")));
    this.notes = tool("notes", drawing(PENCIL), gettext("Notes"), toggleNotes);
    this.undo = tool("undo", icon("undo"), gettext("Take back"), undo);
    this.hint = tool("hint", icon("hint"), gettext("Give a hint"), hint);
    this.element = h("div", { class: "pad" },
      h("div", { class: "digits" }, this.digits),
      h("div", { class: "tools" }, this.hint, this.undo, tool("erase", drawing(ERASER), gettext("Erase"), erase), this.notes));
  }

  show({ view, can }, noting) {
    this.element.classList.toggle("noting", noting);
    this.notes.setAttribute("aria-pressed", noting);
    this.undo.setAttribute("aria-disabled", !can.includes("undo"));
    this.hint.setAttribute("aria-disabled", !can.includes("hint"));
    this.digits.forEach((button, at) => {
      const digit = DIGITS[at];
      const left = Math.max(0, 9 - [...view.grid].filter((other) => other === digit).length);
      if (left === button.left) return;
      button.left = left;
      button.lastChild.textContent = left || "✓";
      button.classList.toggle("spent", !left);
      button.setAttribute("aria-label", gettext("%(digit)s, left to place: %(left)s", { digit, left }));
    });
  }
}
