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
  // One at a time, so that they never pile up over the board.
  const notice = notices.find(({ id }) => !dismissed.has(id));
  if (!notice) return;
  const dismiss = () => {
    dismissed.add(notice.id);
    showStanding({ closed, notices });
    // If this is lost, the next table shows the notice once more.
    request(`/notices/${notice.id}/read/`, {}).catch(() => {});
  };
  const banner = h(
    "p",
    { class: "banner bad sanction", "data-notice": notice.id },
    h("a", { href: "/notices/", target: "_blank" }, h("span", {}, notice.text)),
    h("button", { onclick: dismiss }, gettext("Got it")),
  );
  document.querySelector(".banners")?.append(banner);
}
