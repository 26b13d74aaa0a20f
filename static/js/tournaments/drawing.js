// What the tournament's page and its big screen share: following the topic, and the marquee.
import { h, setStyle } from "../dom.js";
import { gettext } from "../i18n.js";
import { page } from "../page.js";
import { clockText } from "../table/clock-text.js";
import { faceOf } from "../table/faces.js";
import { hasRoundsLeft } from "./facts.js";
import { inPoints, listTitle, stage } from "./words.js";

/** @import {Step, Tournament} from "./facts.js" */

/** @param {string} id of an element that the template always has */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{code: string, now: number, zone: string | null, me: number | null, removed: boolean, organises: boolean, tournament: Tournament}} */
export const setup = JSON.parse(part("setup").textContent ?? "");
// A device's clock may be wrong, so only its pace is used.
const clockError = Date.now() / 1000 - setup.now;
const topic = `tournament:${setup.code}`;

/** @param {{face: string}} player */
export const face = (player) => faceOf({ seat: -1, face: player.face, bot: null, stand_in: false });

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Draw a child for each item. One whose item is as before stays, and keeps the focus.
 * @template T
 * @param {Element} parent
 * @param {T[]} items
 * @param {(item: T) => Element} draw
 * @returns {boolean} whether anything was drawn
 */
export function redraw(parent, items, draw) {
  const old = new Map([...parent.children].map((child) => [drawnFrom.get(child), child]));
  const keys = items.map((item) => JSON.stringify(item));
  const wanted = new Set(keys);
  for (const [key, child] of old) if (!wanted.has(key ?? "")) child.remove();
  items.forEach((item, index) => {
    const child = old.get(keys[index]) ?? draw(item);
    drawnFrom.set(child, keys[index]);
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
  });
  return keys.some((key) => !old.has(key));
}

/** @type {(element: HTMLElement, text: string) => void} */
export function write(element, text) {
  // A status that is written again is read out again.
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Step} step */
function step({ place, points, winners: shown, more }) {
  const score = gettext("%(points)s pts", { points: inPoints(points) });
  const element = h(
    "li",
    { "data-place": place },
    h("span", { class: "winners" }, shown.map(face)),
    shown.map(({ name }) => h("strong", { title: name }, name)),
    more > 0 && h("strong", {}, gettext("and %(count)s more", { count: more })),
    h("span", { class: "step" }, h("b", {}, place), h("small", {}, score)),
  );
  setStyle(element, { "--winners": shown.length });
  return element;
}

/** @param {Tournament} tournament */
function showMarquee(tournament) {
  const { round, rounds, in_round: inRound, podium: steps } = tournament;
  const [headline, note] = stage(tournament, setup.zone ?? undefined);
  document.title = tournament.name;
  document.body.dataset.stage = inRound ? "round" : tournament.status;
  write(part("tournament-name"), tournament.name);
  write(part("stage"), headline);
  write(part("stage-note"), note);
  write(part("standings-title"), listTitle(tournament));
  part("invite").hidden = !hasRoundsLeft(tournament);
  part("podium").hidden = !steps.length;
  redraw(part("podium"), steps, step);
  part("rounds").hidden = tournament.status !== "playing";
  const marks = Array.from({ length: rounds }, (_none, index) =>
    index >= round ? "" : index === round - 1 && inRound ? "now" : "done",
  );
  part("rounds").replaceChildren(...marks.map((mark) => h("i", { class: mark })));
}

/** @param {(tournament: Tournament) => void} show is called now and on every change */
export function follow(show) {
  /** @type {number | null} */
  let due = null;
  const tick = () => {
    part("countdown").hidden = due === null;
    const left = Math.max(0, (due ?? 0) + clockError - Date.now() / 1000);
    write(part("countdown"), clockText(left, true));
  };
  /** @param {Tournament} tournament */
  const hear = (tournament) => {
    due = tournament.status === "aborted" ? null : tournament.due;
    showMarquee(tournament);
    tick();
    show(tournament);
  };
  hear(setup.tournament);
  setInterval(tick, 250);
  page.subscribe(topic, hear);
}

/** @param {Record<string, string>} view as `View` in tournaments/board.py reads it */
export const askFor = (view) => page.setView(topic, String(new URLSearchParams(view)));
