// Every page follows the player's search. Few have one, so the rest is fetched when it is needed.
import { page } from "../page.js";

/** @type {Promise<typeof import("./search.js")> | undefined} */
let loaded;

page.onState("search", async (search) => {
  if (!search && !loaded && !document.getElementById("queue")) return;
  loaded ??= import("./search.js");
  (await loaded).show(search);
});
