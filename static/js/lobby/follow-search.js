// Every page follows the player's search. Few have one, so the rest is fetched when it is needed.
import { page } from "../page.js";

/** @type {Promise<typeof import("./search.js")> | undefined} */
let loaded;

function load() {
  loaded ??= import("./search.js");
  return loaded;
}

page.onState("search", async (search) => {
  if (search || loaded || document.getElementById("searching")) (await load()).show(search);
});

page.onState("call-me", async ({ games, came }) => {
  const form = document.getElementById("call-me");
  const isAsked = games.includes(form?.dataset.game);
  form?.querySelector(":scope > p")?.toggleAttribute("hidden", !isAsked);
  form?.querySelector(":scope > button")?.toggleAttribute("hidden", isAsked);
  if (came || loaded) (await load()).showArrival(came);
});

// Over the socket a search starts with no page to load. A newcomer's form makes them a guest.
document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!("startsSearch" in form.dataset) || document.body.dataset.reader !== "player") return;
  if (event.submitter?.hasAttribute("formaction")) return;
  event.preventDefault();
  try {
    await (await load()).start(new FormData(form));
  } catch {
    // The form works without the socket, and its page explains a refusal.
    form.submit();
  }
});
