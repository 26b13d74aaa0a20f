// The winning chances through the game, with the mistakes marked. It is the replay's slider too.
import { h, setStyle, svg } from "../dom.js";
import { gettext, language } from "../i18n.js";
import { chancesByPlace, isMistake, percent, placeOf, placeUnder } from "./findings.js";

/** @import {Review} from "./findings.js" */

const REACH_PIXELS = 10;

export class Chart {
  /** @type {number[]} */ chances = [];
  /** @type {number[]} */ #marked = [];
  #top = 1;
  #cursor = h("i", { class: "cursor" });

  /**
   * @param {HTMLElement} element
   * @param {(place: number) => void} go
   */
  constructor(element, go) {
    this.element = element;
    /** @type {(event: PointerEvent, reach: number) => void} */
    const follow = ({ clientX }, reach) => {
      const { left, width } = element.getBoundingClientRect();
      const place = placeUnder(clientX - left, width, this.#last, this.#marked, reach);
      if (String(place) !== element.getAttribute("aria-valuenow")) go(place);
    };
    let pressedAt = 0;
    element.onpointerdown = (event) => {
      element.setPointerCapture(event.pointerId);
      pressedAt = event.clientX;
      follow(event, REACH_PIXELS);
    };
    element.onpointermove = (event) => {
      // A finger trembles, and must not slip off the mistake that it tapped.
      if (!element.hasPointerCapture(event.pointerId)) return;
      if (Math.abs(event.clientX - pressedAt) < REACH_PIXELS / 2) return;
      pressedAt = -Infinity;
      follow(event, 0);
    };
  }

  get #last() {
    return Math.max(1, this.chances.length - 1);
  }

  /** @type {(review: Review, last: number) => void} */
  draw(review, last) {
    const mistakes = review.moves.filter(isMistake);
    this.chances = chancesByPlace(review, last);
    this.#marked = mistakes.map(placeOf);
    // At a table of six a chance seldom nears 100%, and the chart would lie flat.
    const [start] = this.chances;
    this.#top = Math.max(2 * start, ...this.chances);
    const line = this.chances.map((chance, place) => `${place},${this.#depth(chance)}`).join(" ");
    this.element.setAttribute("aria-valuemax", String(last));
    this.element.classList.toggle("crowded", mistakes.length > 12);
    this.element.replaceChildren(
      svg(
        "svg",
        { viewBox: `0 0 ${this.#last} 1`, preserveAspectRatio: "none", "aria-hidden": true },
        svg("polygon", { points: `0,1 ${line} ${last},1` }),
        svg("path", { d: `M0 ${this.#depth(start)}H${last}` }),
        svg("polyline", { points: line }),
      ),
      this.#cursor,
      ...mistakes.map((move) =>
        h("i", { class: "dot", "data-grade": move.grade, style: this.#spot(placeOf(move)) }),
      ),
    );
  }

  /** @param {number} place */
  point(place) {
    setStyle(this.#cursor, this.#spot(place));
    this.element.setAttribute("aria-valuenow", String(place));
    this.element.setAttribute("aria-valuetext", this.chanceAt(place));
  }

  /** @param {number} place */
  chanceAt(place) {
    const chance = percent(this.chances[place], language);
    return gettext("Chance of winning: %(chance)s", { chance });
  }

  /** @param {number} place */
  #spot(place) {
    return { "--x": place / this.#last, "--y": this.#depth(this.chances[place]) };
  }

  /** @param {number} chance */
  #depth(chance) {
    return 1 - chance / this.#top;
  }
}
