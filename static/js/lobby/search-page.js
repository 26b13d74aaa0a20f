// The search page starts a search over its socket, so that it need not load again.
import "./lists.js";
import { page } from "../page.js";

const form = document.getElementById("search-form");

if (form instanceof HTMLFormElement) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { preset = "", seats = 0, clock = "" } = Object.fromEntries(new FormData(form));
    const wish = { game: form.dataset.game, preset, seats: Number(seats), clock };
    try {
      await page.ask({ type: "search-start", ...wish });
      scrollTo(0, 0);
    } catch {
      // The form works without the socket, and its page explains a refusal.
      form.submit();
    }
  });
}
