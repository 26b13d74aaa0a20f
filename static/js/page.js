// This page's one socket. docs/internals/architecture.md says how to use it.
import { language } from "./i18n.js";
import { PageSocket } from "./page-socket.js";

const address = `${location.origin.replace("http", "ws")}/ws/page/?language=${language}`;

export const page = new PageSocket(
  () => new WebSocket(address),
  document.body.dataset.reader === "player",
);

/** Which page this is, at either of its addresses. */
export const pagePath = () => location.pathname.replace(/^\/en\//, "/");

function show() {
  page.look(document.hidden ? "" : pagePath());
  if (!document.hidden) page.wake();
}

document.addEventListener("visibilitychange", show);
for (const change of ["online", "offline"]) addEventListener(change, () => page.wake());
// An open socket would keep the page out of the browser's Back cache.
addEventListener("pagehide", () => page.close());
addEventListener("pageshow", ({ persisted }) => persisted && page.connect());
show();
page.connect();
