// The front page's own live parts: who is online, the player's games, and the cards of the day.
import "./lists.js";
import "./today.js";
import { ngettext } from "../i18n.js";
import { page } from "../page.js";
import { refresh } from "./parts.js";

const NOTICED_MS = 3000;
const isPlayer = document.body.dataset.reader === "player";

page.subscribe("online", ({ count }) => {
  // The count can be a second behind this page's own arrival.
  const shown = Math.max(count, Number(isPlayer));
  const line = /** @type {HTMLElement} */ (document.getElementById("online"));
  line.textContent = ngettext("%(n)s player online", "%(n)s players online", shown);
  line.hidden = !shown;
});

page.onState("own-tables", ({ version }) => refresh("own-tables", version));

// Moves are told only to a page known to be in view, and that takes a moment to become known.
const askAgainSoon = () => isPlayer && setTimeout(() => page.wake(), NOTICED_MS);
page.on("hello", askAgainSoon);
document.addEventListener("visibilitychange", () => document.hidden || askAgainSoon());
