// The board of a patience. docs/games/patience-board.md describes the `rules` that make it one game.
import { h } from "../../js/dom.js";
import { gettext, ngettext } from "../../js/i18n.js";
import { yieldToBanners } from "../../js/table/banner-room.js";
import { Meter } from "../common/meter.js";
import { Controls } from "./controls.js";
import { Field } from "./field.js";
import { describe, pileInWords } from "./words.js";

// "Your turn" says nothing in a game for one.
const NO_PROMPT = "\u00a0";

export class PatienceBoard {
  hint = null;

  constructor(root, host, rules) {
    Object.assign(this, { host, rules, keys: rules.keys });
    this.field = new Field(rules);
    this.controls = new Controls(this.field, rules, host);
    this.meter = new Meter(host);
    const button = (name, kind, label, onclick) => h("button", { class: kind, "data-do": name, onclick }, label);
    this.finish = button("finish", "gold", gettext("Auto-finish"), () => host.move("finish"));
    this.undo = button("undo", "gold", gettext("Take back"), () => host.act("undo"));
    this.wayOut = h("div", { class: "way-out", hidden: true, "data-guard": "own", role: "group", "aria-label": gettext("No useful moves are left.") },
      this.undo,
      button("restart", "on-felt", gettext("Start over"), () => host.act("restart")),
      button("resign", "on-felt", gettext("Give up"), () => host.act("resign")));
    root.append(h("div", { class: "patience" }, this.field.element, h("div", { class: "footer" }, this.meter.element, host.status, this.finish, this.wayOut)));
    yieldToBanners(this.meter.element);
  }

  describe = (event) => this.rules.describe(event) ?? describe(event);

  conclusion = ({ view }) => this.meter.withTime(ngettext("The patience came out in %(n)s move.", "The patience came out in %(n)s moves.", view.moves));

  prompt(frame) {
    if (this.#isStuck()) return gettext("No useful moves are left.");
    if (this.hint) return this.hint.text;
    return this.controls.active && !frame.view.moves ? gettext("Tap a card or drag it") : NO_PROMPT;
  }

  #isStuck = () => this.controls.active && Boolean(this.frame.view.stuck || this.hint?.stuck || this.frame.legal[0] === "pass");

  show(frame, { animate }) {
    const { view } = frame;
    const before = this.frame;
    this.frame = frame;
    this.controls.active = frame.legal.length > 0;
    this.field.element.classList.toggle("active", this.controls.active);
    const moved = frame.length !== before?.length || !this.controls.active;
    if (moved) this.hint = null;
    this.meter.show(frame);
    this.#showFooter();
    // A game that is resumed is not dealt again.
    const moving = animate && Boolean(before || !view.moves);
    const arrivals = this.field.show(view, moving);
    if (arrivals && moving) this.host.sound(view.completed?.length > before?.view.completed?.length ? "chips" : "card");
    if (moved) this.controls.reset();
    this.#markHint();
  }

  #showFooter() {
    const { legal, can } = this.frame;
    this.finish.hidden = !legal.includes("finish");
    this.finish.classList.toggle("hinted", this.hint?.move === "finish");
    // These buttons appear where cards have just been, and two of them end the game.
    this.wayOut.hidden = !this.#isStuck();
    this.undo.hidden = !can.includes("undo");
  }

  #markHint() {
    this.field.markRun("hinted", this.hint?.from);
    this.field.markPiles("aimed", this.hint?.to ? [this.hint.to] : []);
  }

  showHint({ move, reason }) {
    const unsure = gettext("No useful move is in sight, but there may be one.");
    this.hint = move ? { move, ...this.rules.explain(move, reason, this.field.piles) } : { text: unsure, stuck: reason === "stuck" };
    this.#showFooter();
    this.#markHint();
    if (this.hint.from) this.field.rehearse(this.hint.from, this.hint.to);
    this.host.refreshPrompt();
    this.host.say(this.prompt(this.frame));
  }

  key(event) {
    if (event.code === "KeyT") this.host.say(this.field.piles.map(pileInWords).join(". "));
    else if (event.code === "KeyA" && !this.finish.hidden) this.finish.click();
    else this.controls.key(event);
  }
}
