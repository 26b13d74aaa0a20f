// A second board over the replay's, set up as at a live table, on which a move can be made.
import { byId } from "../dom.js";
import { toast } from "../table/banners.js";
import { Stage } from "../table/stage.js";

/** @import {Move} from "./findings.js" */
/** @import {Replay} from "./main.js" */

export class Rehearsal {
  /** @type {Move | null} */ move = null;
  /** @type {any} */ stage = null;
  #hinting = false;

  /** @type {(replay: Replay, onMove: (text: string) => Promise<boolean>) => Promise<Rehearsal>} */
  static async create(replay, onMove) {
    const made = new Rehearsal(replay);
    const host = {
      live: true,
      coached: true,
      impersonal: true,
      move: onMove,
      act() {},
      hint() {},
      // The card under the board already says what the hint is.
      toast: (/** @type {string} */ text) => made.#hinting || toast(text),
    };
    made.stage = await Stage.create(replay.setup.game, replay.frames[0], host, byId("rehearsal"));
    return made;
  }

  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
  }

  /** The position before the move, as its player had it. */
  get #position() {
    const { at, legal } = /** @type {Move} */ (this.move);
    // Nardy shows its buttons to whoever may resign.
    const live = { legal, can: ["resign"], events: [], replay: false, one_device: false };
    return { ...this.replay.frames[at], ...live, hints: true };
  }

  /** @param {Move} move */
  open(move) {
    this.move = move;
    // A board keeps a hint or a half-made move until its position changes.
    const later = { ...this.#position, ...this.replay.frames[move.at + 1], events: [] };
    this.stage.show(later, { animate: false });
    this.stage.forgetNews();
    this.stage.show(this.#position, { animate: false });
    this.#cover(true);
  }

  close() {
    this.move = null;
    this.#cover(false);
  }

  /** @param {string} move */
  advise(move) {
    this.#hinting = true;
    this.stage.board.showHint({ move });
    this.#hinting = false;
  }

  /**
   * Show a move at once, where the board can tell what it does.
   * @type {(move: string) => boolean}
   */
  foresee(move) {
    const view = this.stage.board.predict?.(this.#position.view, move);
    if (view) this.stage.show({ ...this.#position, view, legal: [], predicted: true });
    return Boolean(view);
  }

  /** @param {object} step What the server says the move does. */
  play(step) {
    const { length } = this.#position;
    this.stage.show({ ...this.#position, ...step, legal: [], length: length + 1 });
  }

  /** @param {boolean} covered */
  #cover(covered) {
    document.body.classList.toggle("rehearsing", covered);
    Object.assign(byId("board") ?? {}, { inert: covered });
    Object.assign(byId("rehearsal") ?? {}, { inert: !covered });
  }
}
