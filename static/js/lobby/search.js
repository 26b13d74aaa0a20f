// The player's search on any page: a sign that it goes on, and the question when rivals are found.
import { h, icon } from "../dom.js";
import { gettext, pgettext } from "../i18n.js";
import { page } from "../page.js";
import { playSound } from "../sound.js";
import { acceptsUnasked, goesToTable, minutesAndSeconds } from "./search-rules.js";
import { guardTaps } from "./taps.js";

/** @typedef {import("./search-rules.js").Search} Search */

// At a table everything stays within its bar, so that the board is never covered.
const bar = document.querySelector(".at-table .bar");
const strip = h("aside", { id: "search", "aria-label": gettext("Search for rivals") });
const sign = h("a", { class: "tool", id: "search-sign" }, icon("search"));
const counter = h("b", { class: "counter", "aria-hidden": true });
const buttonsMoved = guardTaps(strip);
bar?.querySelector("h1")?.after(sign);
(bar ?? document.body).append(strip);

/** @type {Search | null} */
let search = null;
/** @type {Search | null} */
let missed = null;
let [heardAt, touchedAt, yesAt] = [0, 0, Number.NEGATIVE_INFINITY];
let [answered, drawn, trouble] = ["", "", ""];
let [isCutOff, endedWhileCutOff] = [false, false];

/** @param {number} moment */
const since = (moment) => (performance.now() - moment) / 1000;
const secondsLeft = () => (search?.left ?? 0) - since(heardAt);
const isAsking = () => search?.status === "asked" && answered !== search.call;
const place = () => ({
  path: location.pathname,
  inView: !document.hidden,
  idleSeconds: since(touchedAt),
  sinceYes: since(yesAt),
});

/** @param {Search | null} heard */
export function show(heard) {
  if (heard) missed = null;
  else if (search && (isCutOff || (isAsking() && secondsLeft() < 1))) {
    [missed, endedWhileCutOff] = [search, isCutOff];
  }
  isCutOff = false;
  const isNewCall = heard?.call !== search?.call;
  [search, heardAt, trouble] = [heard, performance.now(), ""];
  if (search?.table === location.pathname) {
    send({ type: "search-arrive", call: search.call });
    search = null;
  } else if (search && goesToTable(search, place(), answered)) {
    location.assign(search.table ?? "/");
  } else if (search && acceptsUnasked(search, place())) {
    accept();
  } else if (isAsking() && isNewCall) {
    playSound("turn");
  }
  draw();
}

/** @param {Record<string, unknown>} frame */
async function send(frame) {
  try {
    await page.ask(frame);
  } catch (error) {
    [answered, trouble] = ["", /** @type {Error} */ (error).message];
    draw();
  }
}

function accept() {
  answered = search?.call ?? "";
  send({ type: "search-accept", call: answered });
  draw();
}

function sayYes() {
  yesAt = performance.now();
  accept();
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
const cross = (label, onclick) =>
  h("button", { class: "cross", "aria-label": label, title: label, onclick }, icon("close"));

const stopButton = () => cross(gettext("Stop looking"), () => send({ type: "search-stop" }));

/**
 * @param {string} headline
 * @param {Search} about
 * @param {Record<string, string>} attributes
 */
const words = (headline, about, attributes) =>
  h(
    attributes.href ? "a" : "p",
    { class: "words", ...attributes },
    h("strong", {}, headline),
    h("span", {}, trouble || `${about.title} · ${about.terms}`),
  );

/** @param {Search} asked */
function question(asked) {
  const headline = asked.from_guest ? gettext("A guest, unranked") : gettext("Rival found");
  return [
    counter,
    words(headline, asked, { role: "alert" }),
    h("button", { class: "gold", onclick: sayYes }, pgettext("a found game", "Play")),
    asked.from_guest
      ? cross(gettext("Wait for a ranked game"), () => send({ type: "search-decline" }))
      : stopButton(),
  ];
}

/** @param {Search} ended */
function offerAgain(ended) {
  const fields = { ...ended.wish, csrfmiddlewaretoken: document.body.dataset.csrf };
  const inputs = Object.entries(fields).map(([name, value]) =>
    h("input", { type: "hidden", name, value }),
  );
  const again = h("button", { class: "on-felt" }, gettext("Again"));
  const dismiss = () => {
    missed = null;
    draw();
  };
  const why = endedWhileCutOff
    ? gettext("The search has ended")
    : gettext("No answer: search ended");
  return [
    words(why, ended, { role: "status" }),
    h("form", { method: "post", action: ended.page }, inputs, again),
    cross(gettext("Close"), dismiss),
  ];
}

/** @returns {[string, Node[]]} the strip's mood and content */
function content() {
  if (!search) return missed ? ["missed", offerAgain(missed)] : ["", []];
  // A table says itself that the connection is lost.
  if (isCutOff && bar) return ["", []];
  if (isCutOff) {
    return ["paused", [words(gettext("No connection: search paused"), search, { role: "status" })]];
  }
  if (isAsking()) return ["asked", question(search)];
  const isOwnPage = search.page === location.pathname;
  if (search.status !== "searching") {
    const waiting = words(gettext("Waiting for the answers…"), search, { role: "status" });
    return ["accepted", [counter, waiting, stopButton()]];
  }
  if (bar || isOwnPage) return ["", []];
  const link = words(gettext("Looking for rivals…"), search, { href: search.page });
  return ["searching", [icon("search"), link, stopButton()]];
}

function draw() {
  const { call, page: path, terms } = search ?? {};
  const look = JSON.stringify([call, path, terms, isAsking(), trouble, isCutOff, Boolean(missed)]);
  if (look !== drawn) {
    drawn = look;
    const [mood, children] = content();
    strip.replaceChildren(...children);
    strip.dataset.mood = mood;
    strip.hidden = !mood;
    document.body.classList.toggle("with-search", Boolean(mood));
    buttonsMoved();
  }
  sign.hidden = !search;
  sign.href = search?.page ?? "";
  sign.title = gettext("Looking for rivals…");
  sign.setAttribute("aria-label", sign.title);
  drawOwnPage();
  tick();
}

function drawOwnPage() {
  const isHere = search?.page === location.pathname;
  for (const part of document.querySelectorAll("[data-while-searching]")) {
    part.toggleAttribute("hidden", !isHere);
  }
  for (const part of document.querySelectorAll("[data-unless-searching]")) {
    part.toggleAttribute("hidden", isHere);
  }
  document.getElementById("queue")?.toggleAttribute("inert", isCutOff);
  document.getElementById("search-terms")?.replaceChildren(search?.terms ?? "");
}

function tick() {
  const alarm = `${gettext("Rival found")} · `;
  const title = (isAsking() ? alarm : "") + document.title.replace(alarm, "");
  if (title !== document.title) document.title = title;
  if (!search) return;
  // A dialog, such as a game's result, would put the question out of reach.
  for (const dialog of isAsking() ? document.querySelectorAll("dialog") : []) dialog.close("");
  counter.textContent = Math.max(0, Math.ceil(secondsLeft()));
  const waited = minutesAndSeconds(search.waited + since(heardAt));
  document.getElementById("search-waited")?.replaceChildren(waited);
}

page.onLoss(() => {
  isCutOff = Boolean(search);
  draw();
});
setInterval(tick, 500);
for (const kind of ["pointerdown", "pointermove", "keydown"]) {
  addEventListener(kind, () => {
    touchedAt = performance.now();
  });
}
