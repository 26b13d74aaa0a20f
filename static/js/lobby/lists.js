// The lobby's lists, kept up with their topics. The server draws each row and escapes its text.
import { page } from "../page.js";
import { atMostEvery, guardTaps } from "./taps.js";

// However busy the site is, a list stands still for long enough to be tapped.
const STILL_MS = 1500;

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rows that stay are left in place, and keep the focus.
 * @param {HTMLUListElement} list
 * @param {[string, string][]} rows each with its key and its markup
 */
function patch(list, rows) {
  const old = new Map([...list.children].map((row) => [row.getAttribute("data-key"), row]));
  const keys = rows.map(([key]) => key);
  for (const [key, row] of old) if (!keys.includes(key ?? "")) row.remove();
  rows.forEach(([key, html], index) => {
    const row = old.get(key) ?? document.createElement("li");
    row.setAttribute("data-key", key);
    if ((drawnFrom.get(row) ?? row.innerHTML) !== html) row.innerHTML = html;
    drawnFrom.set(row, html);
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
  });
  return keys.join() !== [...old.keys()].join();
}

for (const section of document.querySelectorAll("[data-lists]")) {
  const rowsMoved = guardTaps(section);
  for (const form of section.querySelectorAll("[data-topic]")) {
    const list = /** @type {HTMLUListElement} */ (form.querySelector("ul"));
    const draw = (/** @type {{rows: [string, string][]}} */ { rows }) => {
      if (patch(list, rows)) rowsMoved();
      section.toggleAttribute("data-empty", !section.querySelector("[data-key]"));
    };
    page.subscribe(form.getAttribute("data-topic") ?? "", atMostEvery(STILL_MS, draw));
  }
}
