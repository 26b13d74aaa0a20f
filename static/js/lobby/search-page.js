// The search's own page. Those who wait for the chosen games come first in its list.
import "./lists.js";
import { gettext } from "../i18n.js";

const form = document.getElementById("search-form");
const list = document.querySelector("#nearby ul");

if (form instanceof HTMLFormElement && list) {
  const followChoice = () => {
    const games = new FormData(form).getAll("games");
    const first = /** @type {HTMLInputElement} */ (form.querySelector("[name=games]"));
    first.setCustomValidity(games.length ? "" : gettext("Choose at least one game."));
    for (const row of list.children) {
      const theirs = row.querySelector("[data-games]")?.getAttribute("data-games")?.split(" ");
      row.classList.toggle("same-game", Boolean(theirs?.some((game) => games.includes(game))));
    }
  };
  form.addEventListener("change", followChoice);
  form.addEventListener("submit", () => scrollTo(0, 0));
  new MutationObserver(followChoice).observe(list, { childList: true });
  followChoice();
}
