// The dialog that shares a result: its picture, and the link that goes with it.
import { h, icon } from "../dom.js";
import { gettext } from "../i18n.js";
import { messengerLinks } from "../table/share.js";
import { drawPicture } from "./picture.js";

/** @param {import("./picture.js").Told} told */
export async function openSharing(told) {
  const text = `${told.game}. ${told.headline.replace(/[^.!]$/, "$&.")} ${told.call}`;
  const picture = h("img", { alt: `${told.headline} ${told.sentence}` });
  const ways = h("div", { class: "pair sending" });
  const close = { class: "tool", "data-closes": true, "aria-label": gettext("Close") };
  const field = { id: "result-link", readonly: true, "aria-label": gettext("Link") };
  const dialog = h(
    "dialog",
    { id: "sharing", "aria-labelledby": "sharing-title", onclose: () => dialog.remove() },
    h(
      "header",
      {},
      h("h2", { id: "sharing-title" }, gettext("Share")),
      h("button", close, icon("close")),
    ),
    picture,
    ways,
    h(
      "div",
      { class: "inline" },
      h("input", { ...field, value: told.link }),
      h("button", { "data-copies": field.id }, gettext("Copy")),
    ),
    h("div", { class: "pair messengers" }, messengerLinks(told.link, text)),
  );
  document.body.append(dialog);
  dialog.showModal();
  const canvas = await drawPicture(told);
  picture.src = canvas.toDataURL("image/jpeg", 0.92);
  // The file is made beforehand: a phone opens its share sheet only at once upon a tap.
  const bytes = Uint8Array.from(atob(picture.src.split(",")[1]), (byte) => byte.charCodeAt(0));
  const file = new File([bytes], "kon.jpg", { type: "image/jpeg" });
  const message = { files: [file], text: `${text} ${told.link}` };
  const canSend = navigator.canShare?.(message);
  const save = {
    class: `button ${canSend ? "" : "primary"}`,
    href: picture.src,
    download: file.name,
  };
  // A sheet that is dismissed or refused leaves the other ways in sight.
  const send = () => navigator.share(message).catch(() => {});
  if (canSend) ways.append(h("button", { class: "primary", onclick: send }, gettext("Send")));
  ways.append(h("a", save, canSend ? gettext("Save") : gettext("Save the picture")));
}
