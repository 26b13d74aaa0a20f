// An announcement or the warning of a restart. At a table it takes the title's place in the bar
// and opens on a tap, so that nothing is covered or moved. Elsewhere it is a card at the foot.
import { h, icon, svg } from "../dom.js";

/**
 * @typedef {{id: string, title: string, text: string, until: number, language?: string,
 *   link?: string, at?: number, within?: string, due?: string, brief?: string[]}} Announcement
 * @typedef {{announcements: Announcement[], words: Record<string, string>}} News
 */

const KEY = "dismissed-notices";
const REMEMBERED = 20;
const LAST_CALL_SECONDS = 60;
// Not among the shared icons, which every table downloads.
const MEGAPHONE = "M3 9v6h5l11 5V4L8 9zM7 15l1.5 6M22 10v4";
const title = document.querySelector(".bar h1");
const holder = h("div", {
  class: title ? "announcement-slot" : "announcement-foot",
  role: "status",
});
const dialog = h("dialog", {
  class: "announcement-dialog",
  "aria-labelledby": "announcement-title",
});

/** @type {News} */
let news = { announcements: [], words: {} };
let ahead = 0;
let shown = "";
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** @type {string[]} */
let dismissed = [];

await new Promise((done) => {
  const href = new URL("../../css/announcements.css", import.meta.url).pathname;
  document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
});
if (title) title.before(holder);
document.body.append(title ? dialog : holder);
// Another tab has dismissed it.
addEventListener("storage", ({ key }) => key === KEY && draw());

/**
 * @param {News} latest
 * @param {number} seconds by which the site's clock is ahead of this device's
 */
export function show(latest, seconds) {
  [news, ahead] = [latest, seconds];
  draw();
}

const now = () => Date.now() / 1000 + ahead;

/**
 * A dismissed warning comes back once, for its last minute.
 * @param {Announcement} announcement
 */
const keyOf = ({ id, at }) => (at && at - now() <= LAST_CALL_SECONDS ? `${id}-last` : id);

function draw() {
  try {
    dismissed = localStorage.getItem(KEY)?.split(" ") ?? dismissed;
  } catch {
    // Without storage, an announcement is dismissed for this page alone.
  }
  const inForce = news.announcements.filter(({ until }) => until > now());
  const announcement = inForce.find((each) => !dismissed.includes(keyOf(each)));
  if ((announcement?.id ?? "") !== shown) {
    shown = announcement?.id ?? "";
    dialog.close();
    holder.replaceChildren(
      ...(announcement ? [title ? chip(announcement) : card(announcement)] : []),
    );
    title?.classList.toggle("behind-announcement", Boolean(announcement));
  }
  if (announcement?.at) countDown(Math.ceil(announcement.at - now()), announcement);
  clearTimeout(timer);
  if (inForce.length) timer = setTimeout(draw, 1000 - ((now() * 1000) % 1000) + 20);
}

/**
 * @param {number} left
 * @param {Announcement} announcement
 */
function countDown(left, { within = "", due = "" }) {
  const seconds = Math.max(0, left);
  const figures = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  // In a sentence, bare figures would read as the time of day.
  const words = seconds ? within.replace("%(time)s", figures) : due;
  for (const clock of document.querySelectorAll(".announcement-clock")) {
    clock.textContent = clock.closest(".announcement-chip") ? figures : words;
  }
}

/** @param {Announcement} announcement */
function dismiss(announcement) {
  dismissed = [...dismissed, keyOf(announcement)].slice(-REMEMBERED);
  try {
    localStorage.setItem(KEY, dismissed.join(" "));
  } catch {
    // See `draw`.
  }
  draw();
}

/**
 * A screen reader tells of the announcement once, and not of every second.
 * @param {Announcement} announcement
 */
const clockOf = ({ at }) =>
  at ? h("b", { class: "announcement-clock", role: "timer", "aria-live": "off" }) : null;

/** @param {Announcement} announcement */
function textOf({ text, language, link }) {
  // A link must not take a player away from their game.
  const target = title ? "_blank" : null;
  const more = link ? h("a", { href: link, target, rel: "noopener" }, news.words.more) : null;
  return h("p", {}, h("span", { lang: language }, text), " ", more);
}

/** @param {Announcement} announcement */
function card(announcement) {
  const close = { "aria-label": news.words.close, onclick: () => dismiss(announcement) };
  return h(
    "div",
    { class: `announcement-card${announcement.at ? " urgent" : ""}` },
    h(
      "div",
      {},
      h("strong", {}, announcement.title, " ", clockOf(announcement)),
      textOf(announcement),
    ),
    h("button", close, icon("close")),
  );
}

/** @param {Announcement} announcement */
function chip(announcement) {
  const [first, second] = announcement.brief ?? [announcement.title, announcement.text];
  const open = () => {
    dialog.replaceChildren(
      h("h2", { id: "announcement-title" }, announcement.title, " ", clockOf(announcement)),
      textOf(announcement),
      h("button", { class: "primary", onclick: () => dismiss(announcement) }, news.words.dismiss),
    );
    dialog.showModal();
    draw();
  };
  return h(
    "button",
    {
      class: `announcement-chip${announcement.at ? " urgent" : ""}`,
      "aria-haspopup": "dialog",
      onclick: open,
    },
    announcement.at
      ? null
      : svg(
          "svg",
          { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
          svg("path", { d: MEGAPHONE }),
        ),
    h("span", { class: "words" }, h("strong", {}, first), " ", h("span", {}, second)),
    clockOf(announcement),
  );
}
