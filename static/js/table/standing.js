// A player's sanctions at the table: a banner for each new one, and why chat is closed.
import { h } from "../dom.js";
import { gettext } from "../i18n.js";
import { request } from "../requests.js";

/** @typedef {{id: number, text: string}} Notice */

/** @type {Set<number>} */
const dismissed = new Set();

/** @param {{closed: string | null, notices: Notice[]}} standing */
export function showStanding({ closed, notices }) {
  for (const old of document.querySelectorAll("#chat-closed, [data-notice]")) old.remove();
  for (const control of document.querySelectorAll("#chat .phrases, #chat-form")) {
    control.toggleAttribute("hidden", Boolean(closed));
  }
  if (closed) {
    const more = h("a", { href: "/notices/", target: "_blank" }, gettext("Details and appeal"));
    document
      .getElementById("chat")
      ?.append(h("p", { id: "chat-closed", class: "help" }, closed, h("br"), more));
  }
  const unread = notices.filter((notice) => !dismissed.has(notice.id));
  document.querySelector(".banners")?.append(...unread.map(banner));
}

/** @param {Notice} notice */
function banner({ id, text }) {
  const dismiss = () => {
    dismissed.add(id);
    element.remove();
    // If this is lost, the next table shows the notice once more.
    request(`/notices/${id}/read/`, {}).catch(() => {});
  };
  const element = h(
    "p",
    { class: "banner bad", "data-notice": id },
    text,
    h("button", { onclick: () => window.open("/notices/") }, gettext("Details")),
    h("button", { onclick: dismiss }, gettext("Got it")),
  );
  return element;
}
