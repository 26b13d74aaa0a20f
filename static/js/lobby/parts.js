// Parts of a page that are fetched again from their `data-from` when they change.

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
  fresh.dispatchEvent(new Event("part-fetched", { bubbles: true }));
}

/** @type {Set<string>} */
const stale = new Set();
let fetching = Promise.resolve();

/**
 * One fetch at a time, and a run of changes shares the last. A failed one waits for the next.
 * @param {string} id
 * @param {string} [version] nothing is fetched if the part has it already
 */
export function refresh(id, version) {
  if (version && document.getElementById(id)?.dataset.version === version) return;
  stale.add(id);
  fetching = fetching.then(() => (stale.delete(id) ? fetchPart(id) : undefined)).catch(() => {});
}
