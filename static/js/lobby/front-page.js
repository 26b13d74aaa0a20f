// The front page's own live parts: who is online, the player's games, and the cards of the day.
import "./lists.js";
import { ngettext } from "../i18n.js";
import { page } from "../page.js";
import { asClock } from "./search-rules.js";

const NOTICED_MS = 3000;
const SPREAD_MS = 4000;
const isPlayer = document.body.dataset.reader === "player";

page.subscribe("online", ({ count }) => {
  // The count can be a second behind this page's own arrival.
  const shown = Math.max(count, Number(isPlayer));
  const line = /** @type {HTMLElement} */ (document.getElementById("online"));
  line.textContent = ngettext("%(n)s player online", "%(n)s players online", shown);
  line.hidden = !shown;
});

/** @param {string} id */
async function fetchPart(id) {
  const old = document.getElementById(id);
  if (!old) return;
  const answer = await fetch(old.dataset.from ?? "");
  const fresh = new DOMParser()
    .parseFromString(await answer.text(), "text/html")
    .getElementById(id);
  if (!fresh) return;
  if (old.querySelector("details[open]")) fresh.querySelector("details")?.setAttribute("open", "");
  const focused = old.querySelector(":focus")?.getAttribute("href");
  old.replaceWith(fresh);
  [...fresh.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus();
  countDown();
}

/** @type {Set<string>} */
const stale = new Set();
let fetching = Promise.resolve();

/**
 * One fetch at a time, and a run of changes shares the last. A failed one waits for the next.
 * @param {string} id
 * @param {string} [version] nothing is fetched if the part has it already
 */
function refresh(id, version) {
  if (version && document.getElementById(id)?.dataset.version === version) return;
  stale.add(id);
  fetching = fetching.then(() => (stale.delete(id) ? fetchPart(id) : undefined)).catch(() => {});
}

page.onState("own-tables", ({ version }) => refresh("own-tables", version));

// At midnight every open page hears at once. A hidden one fetches when it is shown.
page.subscribe("today", ({ version }) => {
  setTimeout(() => document.hidden || refresh("today", version), Math.random() * SPREAD_MS);
});
page.on("today", () => refresh("today"));
// A result may have been counted while this page had no socket.
page.on("hello", () => document.querySelector("#today [data-begun]") && refresh("today"));

function countDown() {
  const timer = document.querySelector("#gathering [role=timer]");
  if (!(timer instanceof HTMLElement)) return;
  // From the server's count, since a device's own clock may be wrong.
  timer.dataset.ends ??= String(Date.now() + 1000 * Number(timer.dataset.seconds));
  timer.textContent = asClock((Number(timer.dataset.ends) - Date.now()) / 1000);
}
countDown();
setInterval(countDown, 1000);

// Moves are told only to a page known to be in view, and that takes a moment to become known.
const askAgainSoon = () => isPlayer && setTimeout(() => page.wake(), NOTICED_MS);
page.on("hello", askAgainSoon);
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  askAgainSoon();
  refresh("today");
});
