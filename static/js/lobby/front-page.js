// The front page's own live parts: how many are online, and the player's unfinished games.
import "./lists.js";
import { ngettext } from "../i18n.js";
import { page } from "../page.js";

const NOTICED_MS = 3000;
const isPlayer = document.body.dataset.reader === "player";

page.subscribe("online", ({ count }) => {
  // The count can be a second behind this page's own arrival.
  const shown = Math.max(count, Number(isPlayer));
  const line = /** @type {HTMLElement} */ (document.getElementById("online"));
  line.textContent = ngettext("%(n)s player online", "%(n)s players online", shown);
  line.hidden = !shown;
});

/** @param {string} version */
async function showOwnTables(version) {
  const old = document.getElementById("own-tables");
  if (!old || old.dataset.version === version) return;
  const answer = await fetch(old.dataset.from ?? "");
  const fresh = new DOMParser()
    .parseFromString(await answer.text(), "text/html")
    .getElementById("own-tables");
  if (!fresh) return;
  if (old.querySelector("details[open]")) fresh.querySelector("details")?.setAttribute("open", "");
  const focused = old.querySelector(":focus")?.getAttribute("href");
  old.replaceWith(fresh);
  [...fresh.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus();
}

let [latest, fetching] = ["", Promise.resolve()];
page.onState("own-tables", ({ version }) => {
  latest = version;
  // One at a time, and a run of moves shares the last fetch. A failed one waits for the next.
  fetching = fetching
    .then(() => (latest === version ? showOwnTables(version) : undefined))
    .catch(() => {});
});

// Moves are told only to a page known to be in view, and that takes a moment to become known.
const askAgainSoon = () => isPlayer && setTimeout(() => page.wake(), NOTICED_MS);
page.on("hello", askAgainSoon);
document.addEventListener("visibilitychange", () => document.hidden || askAgainSoon());
