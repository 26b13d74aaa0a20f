// The story in the result: a sentence, the turning moment, and how the same cards went for a friend.
import { h, icon, svg } from "../dom.js";
import { gettext } from "../i18n.js";
import { outline } from "./outline.js";

/** @import {Frame} from "../table/frame.js" */

/**
 * @typedef {object} Story As games/views/result.py tells it.
 * @property {string} sentence
 * @property {{place: number, title: string, text: string} | null} moment
 * @property {[number, number][]} chances
 * @property {number | null} seat Whose chances they are.
 * @property {string | null} awaits The key of the review that is still being made.
 * @property {{path: string, title: string, lines: string[]} | null} compared
 * @property {string} game
 * @property {string} call
 * @property {string} link
 */

/** @type {(frame: Frame, story: Story) => HTMLElement[]} */
export function storyParts(frame, story) {
  const { sentence, moment, compared, seat, awaits } = story;
  const parts = compared
    ? [card(compared.path, icon("cards"), compared.title, compared.lines)]
    : [];
  if (awaits) parts.push(h("p", { class: "awaited" }, gettext("Going through the game…")));
  if (sentence) parts.push(h("p", { class: "sentence" }, sentence));
  if (moment) {
    const path = `/t/${frame.id}/replay/#at=${moment.place}&seat=${seat ?? frame.seat ?? 0}`;
    const picture = story.chances.length ? chart(story) : icon("play");
    parts.push(card(path, picture, moment.title, [moment.text]));
  }
  return parts;
}

/** @type {(href: string, picture: Element, title: string, lines: string[]) => HTMLElement} */
function card(href, picture, title, lines) {
  const words = [h("b", {}, title), lines.map((line) => h("small", {}, line))];
  const parts = [picture, h("span", { class: "grow" }, words), icon("forward")];
  return h("a", { class: "story-card", href }, parts);
}

/** @param {Story} story */
function chart({ chances, moment }) {
  const { points, marked } = outline(chances, moment?.place, { x: 4, y: 4, width: 48, height: 28 });
  return svg(
    "svg",
    { class: "chances", viewBox: "0 0 56 36", "aria-hidden": true },
    svg("polyline", { points: points.join(" ") }),
    marked && svg("circle", { cx: marked[0], cy: marked[1], r: 3.5 }),
  );
}
