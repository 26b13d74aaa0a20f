// The strip that any page may show: the search, its question, the offer of bots, or who has come.
import { h, icon } from "../dom.js";
import { gettext, pgettext } from "../i18n.js";
import { page } from "../page.js";
import { playSound } from "../sound.js";
import { acceptsUnasked, asClock, goesToTable, offersBots, requestOf } from "./search-rules.js";
import { guardTaps } from "./taps.js";

/** @typedef {import("./search-rules.js").Search} Search */
/** @typedef {Record<"name" | "game" | "title" | "terms" | "join" | "page", string>} Arrival */

// At a table everything stays within its bar, so that the board is never covered.
const bar = document.querySelector(".at-table .bar");
const ownPage = document.getElementById("searching");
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
/** @type {Arrival | null} */
let arrival = null;
let [heardAt, touchedAt, yesAt] = [0, 0, Number.NEGATIVE_INFINITY];
let [answered, drawn, trouble, alarm] = ["", "", "", ""];
let [isCutOff, endedWhileCutOff, beganHere, refusedBots] = [false, false, false, false];

/** @param {number} moment */
const since = (moment) => (performance.now() - moment) / 1000;
const secondsLeft = () => (search?.left ?? 0) - since(heardAt);
const isAsking = () => search?.status === "asked" && answered !== search.call;
const isOfferingBots = () =>
  Boolean(search && !bar && !refusedBots && offersBots(search, since(heardAt)));
const place = () => ({
  path: location.pathname,
  watchesSearch: Boolean(ownPage) || beganHere,
  inView: !document.hidden,
  idleSeconds: since(touchedAt),
  sinceYes: since(yesAt),
});

/** @param {FormData} form */
export function start(form) {
  [beganHere, touchedAt] = [true, performance.now()];
  return page.ask({ type: "search-start", ...requestOf(form) });
}

/** @param {Search | null} heard */
export function show(heard) {
  if (heard) missed = null;
  else if (search && (isCutOff || (isAsking() && secondsLeft() < 1))) {
    [missed, endedWhileCutOff] = [search, isCutOff];
  }
  isCutOff = false;
  refusedBots &&= heard !== null;
  const isNewQuestion = heard?.call !== search?.call;
  [search, heardAt, trouble] = [heard, performance.now(), ""];
  if (search?.table === location.pathname) {
    send({ type: "search-arrive", call: search.call });
    search = null;
  } else if (search && goesToTable(search, place(), answered)) {
    location.assign(search.table ?? "/");
  } else if (search && acceptsUnasked(search, place())) {
    accept();
  } else if (isAsking() && isNewQuestion) {
    playSound("turn");
  }
  draw();
}

/** @param {Arrival | null} came */
export function showArrival(came) {
  const shown = came?.page === location.pathname ? null : came;
  if (shown && shown.page !== arrival?.page) playSound("turn");
  arrival = shown;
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
 * @param {string} detail
 * @param {Record<string, string>} attributes
 */
const words = (headline, detail, attributes) =>
  h(
    attributes.href ? "a" : "p",
    { class: "words", ...attributes },
    h("strong", {}, headline),
    h("span", {}, trouble || detail),
  );

/** @param {{title: string, terms: string}} about */
const described = (about) => `${about.title} · ${about.terms}`;

/** @param {Search} asked */
const stakes = (asked) =>
  `${asked.title}, ${asked.ranked ? pgettext("a found game", "ranked") : gettext("unranked")}`;

/**
 * @param {string} action
 * @param {[string, unknown][]} fields
 * @param {Node} button
 */
function form(action, fields, button) {
  const all = [...fields, ["csrfmiddlewaretoken", document.body.dataset.csrf]];
  const inputs = all.map(([name, value]) => h("input", { type: "hidden", name, value }));
  return h("form", { method: "post", action }, inputs, button);
}

/** @param {Search} asked */
function question(asked) {
  const [headline, detail] = bar
    ? [stakes(asked), asked.terms]
    : [gettext("Rival found"), `${stakes(asked)} · ${asked.terms}`];
  return [
    counter,
    words(headline, detail, { role: "alert" }),
    h("button", { class: "gold", onclick: sayYes }, pgettext("a found game", "Play")),
    asked.needs_tap
      ? cross(gettext("Go on looking"), () => send({ type: "search-decline" }))
      : stopButton(),
  ];
}

/** @param {Search} waiting */
function offerOfBots(waiting) {
  const onclick = () => send({ type: "search-bots" });
  const refuse = () => {
    refusedBots = true;
    draw();
  };
  const detail = gettext("Unranked. Others who wait are asked too.");
  return [
    words(gettext("Start with bots?"), detail, ownPage ? {} : { href: waiting.page }),
    h("button", { class: "gold", onclick }, pgettext("a game with bots", "Start")),
    cross(gettext("Go on looking"), refuse),
  ];
}

/** @param {Arrival} came */
function offerToJoin(came) {
  const play = h("button", { class: "gold" }, pgettext("a found game", "Play"));
  return [
    words(came.name, `${gettext("Looking for a rival")}: ${described(came)}`, { role: "alert" }),
    form(came.join, [["game", came.game]], play),
    cross(gettext("Close"), () => send({ type: "call-me-dismiss" })),
  ];
}

/** @param {Search} ended */
function offerAgain(ended) {
  /** @type {[string, unknown][]} */
  const fields = [];
  for (const [name, value] of Object.entries(ended.request)) {
    for (const each of value ? [value].flat() : []) fields.push([name, each]);
  }
  const dismiss = () => {
    missed = null;
    draw();
  };
  const why = endedWhileCutOff
    ? gettext("The search has ended")
    : gettext("No answer: search ended");
  return [
    words(why, described(ended), { role: "status" }),
    form(ended.page, fields, h("button", { class: "on-felt" }, gettext("Again"))),
    cross(gettext("Close"), dismiss),
  ];
}

/** @returns {[string, Node[]]} the strip's mood and content */
function content() {
  const status = { role: "status" };
  if (search && isCutOff) {
    const paused = words(gettext("No connection: search paused"), described(search), status);
    // A table says itself that the connection is lost.
    return bar ? ["", []] : ["paused", [paused]];
  }
  if (search && isAsking()) return ["asked", question(search)];
  if (search && search.status !== "searching") {
    const waiting = words(gettext("Waiting for the answers…"), stakes(search), status);
    return ["accepted", [counter, waiting, stopButton()]];
  }
  if (arrival) return ["came", offerToJoin(arrival)];
  if (!search) return missed ? ["missed", offerAgain(missed)] : ["", []];
  if (isOfferingBots()) return ["bots", offerOfBots(search)];
  if (bar || ownPage) return ["", []];
  const link = words(gettext("Looking for rivals…"), described(search), { href: search.page });
  return ["searching", [icon("search"), link, stopButton()]];
}

function draw() {
  const about = [search?.call, search?.title, search?.terms, arrival, Boolean(missed)];
  const look = JSON.stringify([about, isAsking(), isOfferingBots(), trouble, isCutOff]);
  if (look !== drawn) {
    drawn = look;
    const [mood, children] = content();
    strip.replaceChildren(...children);
    strip.dataset.mood = mood;
    strip.hidden = !mood;
    document.body.classList.toggle("with-search", Boolean(mood));
    buttonsMoved();
    sign.hidden = !search;
    sign.href = search?.page ?? "";
    sign.title = gettext("Looking for rivals…");
    sign.setAttribute("aria-label", sign.title);
    drawTitle(mood);
    drawPage();
  }
  // A dialog, such as a game's result, would put the question out of reach.
  for (const dialog of isAsking() ? document.querySelectorAll("dialog") : []) dialog.close("");
  if (!search) return;
  counter.textContent = Math.max(0, Math.ceil(secondsLeft()));
  const waited = asClock(search.waited + since(heardAt));
  document.getElementById("search-waited")?.replaceChildren(waited);
}

/**
 * A hidden tab shows only its title.
 * @param {string} mood
 */
function drawTitle(mood) {
  const plain = document.title.replace(alarm, "");
  const news = { asked: gettext("Rival found"), came: arrival?.name }[mood];
  alarm = news ? `${news} · ` : "";
  document.title = alarm + plain;
}

/** A part that names a game follows only a search for that game. */
function drawPage() {
  /** @param {string | null} game */
  const isSought = (game) => Boolean(search && (!game || search.request.games.includes(game)));
  for (const part of document.querySelectorAll("[data-while-searching]")) {
    part.toggleAttribute("hidden", !isSought(part.getAttribute("data-while-searching")));
  }
  for (const part of document.querySelectorAll("[data-unless-searching]")) {
    part.toggleAttribute("hidden", isSought(part.getAttribute("data-unless-searching")));
  }
  ownPage?.toggleAttribute("inert", isCutOff);
  // After a yes the table may open at any moment, and no other search should begin.
  const hasSaidYes = Boolean(search?.call) && !isAsking();
  for (const each of document.querySelectorAll("[data-starts-search]")) {
    each.toggleAttribute("inert", hasSaidYes);
  }
  if (search) document.getElementById("search-terms")?.replaceChildren(described(search));
}

page.onLoss(() => {
  isCutOff = Boolean(search);
  draw();
});
setInterval(draw, 500);
for (const kind of ["pointerdown", "pointermove", "keydown"]) {
  addEventListener(kind, () => {
    touchedAt = performance.now();
  });
}
