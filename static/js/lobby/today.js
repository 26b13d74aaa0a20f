// Keeps the cards of the day up to date, and counts down to the next gathering.
import { page } from "../page.js";
import { refresh } from "./parts.js";
import { asClock } from "./search-rules.js";

const SPREAD_MS = 4000;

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
document.addEventListener("part-fetched", countDown);
document.addEventListener("visibilitychange", () => document.hidden || refresh("today"));
