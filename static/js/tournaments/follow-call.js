// Every page hears of the player's tournament game. Few have one, so the rest is fetched on demand.
import { page } from "../page.js";

/** @type {Promise<typeof import("./call.js")> | undefined} */
let loaded;

page.onState("tournament", async (call) => {
  if (!loaded && (!call || call.table === location.pathname)) return;
  loaded ??= import("./call.js");
  (await loaded).show(call);
});
