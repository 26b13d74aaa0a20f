// The search's own page. Those who wait for the chosen games come first in its list.
import "./lists.js";
import { gettext } from "../i18n.js";

const form = /** @type {HTMLFormElement | null} */ (document.getElementById("search-form"));
const nearby = document.getElementById("nearby");

function followChoice() {
  const games = form ? new FormData(form).getAll("games") : nearby?.dataset.sought?.split(" ");
  const fault = games?.length ? "" : gettext("Choose at least one game.");
  form?.querySelector("fieldset")?.querySelector("input")?.setCustomValidity(fault);
  for (const row of nearby?.querySelectorAll("li") ?? []) {
    const theirs = row.querySelector("[data-games]")?.getAttribute("data-games")?.split(" ");
    row.classList.toggle("same-game", Boolean(theirs?.some((game) => games?.includes(game))));
  }
}

form?.addEventListener("change", followChoice);
form?.addEventListener("submit", () => scrollTo(0, 0));
if (nearby) new MutationObserver(followChoice).observe(nearby, { childList: true, subtree: true });
followChoice();
