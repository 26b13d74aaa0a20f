// The bell, the inbox's list and the home screen's badge, kept up with the server's unread items.
import { gettext, ngettext } from "../i18n.js";
import { page, pagePath } from "../page.js";
import { request } from "../requests.js";
import { keepOnlyShown, leave } from "./push.js";
import { badgeText, readByOpening } from "./unread.js";

/** @type {import("./unread.js").Unread[]} */
let unread = [];

function draw() {
  const count = unread.length;
  const label = ngettext("%(n)s unread notification", "%(n)s unread notifications", count);
  for (const bell of document.querySelectorAll(".bell")) {
    bell.setAttribute("data-unread", badgeText(count));
    bell.setAttribute("aria-label", count ? label : gettext("Notifications"));
  }
  navigator.setAppBadge?.(count).catch(() => {});
  keepOnlyShown(unread.map(({ id }) => id));
}

const listed = () =>
  [...document.querySelectorAll("#inbox [data-id]")].map((row) => row.getAttribute("data-id"));

function readWhatIsInView() {
  if (document.hidden) return;
  const ids = readByOpening(unread, pagePath(), listed().map(Number));
  // If this is lost they stay unread, and the next state tries again.
  if (ids.length) request("/api/v1/me/notifications/read", { ids }).catch(() => {});
}

async function refreshInbox() {
  const list = document.getElementById("inbox");
  if (!list) return;
  const answer = await fetch(location.href);
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html");
  const before = listed().join();
  const rows = fresh.querySelectorAll("#inbox [data-id]");
  if (!answer.ok || [...rows].map((row) => row.getAttribute("data-id")).join() === before) return;
  // What was new when the page opened stays marked, though looking has read it since.
  for (const row of list.querySelectorAll(".unread")) {
    fresh.querySelector(`[data-id="${row.getAttribute("data-id")}"]`)?.classList.add("unread");
  }
  list.replaceChildren(...(fresh.getElementById("inbox")?.childNodes ?? []));
}

page.onState("bell", async (state) => {
  unread = state.unread;
  draw();
  await refreshInbox().catch(() => {});
  readWhatIsInView();
});
page.on("hello", ({ signed_in }) => {
  if (signed_in) return;
  unread = [];
  draw();
});
document.addEventListener("visibilitychange", readWhatIsInView);

if (document.body.dataset.reader === "nobody") leave();
