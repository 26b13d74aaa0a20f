// Every page follows the owner's announcements. There is seldom one, so the rest is fetched then.
import { page } from "../page.js";

/** @type {Promise<typeof import("./show.js")> | undefined} */
let loaded;

if (["player", "nobody"].includes(document.body.dataset.reader ?? "")) {
  page.subscribe("announcements", async (news) => {
    if (!news.announcements.length && !loaded) return;
    const ahead = news.now - Date.now() / 1000;
    loaded ??= import("./show.js");
    (await loaded).show(news, ahead);
  });
}
