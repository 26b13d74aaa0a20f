// Small behaviours that any page may ask for with a data attribute.
import "./account.js";
import "./avatars.js";
import "./device/follow.js";
import "./header.js";
import "./lobby/follow-search.js";
import "./looks/picker.js";
import "./announcements/follow.js";
import "./notifications/bell.js";
import "./offline/keep.js";
import "./place.js";
import "./tournaments/follow-call.js";
import { showCardRows } from "./cards.js";
import { byId } from "./dom.js";
import { gettext } from "./i18n.js";
import { choose } from "./looks/choice.js";

const root = document.documentElement;
document.cookie = `zone=${encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone)}; path=/; max-age=31536000; samesite=lax`;

showCardRows();

function switchTheme() {
  const dark = root.dataset.theme === "auto" ? matchMedia("(prefers-color-scheme: dark)").matches : root.dataset.theme === "dark";
  choose("theme", dark ? "light" : "dark");
}

async function copy(button) {
  const field = byId(button.dataset.copies);
  field.select();
  // Over plain HTTP on a local network there is no navigator.clipboard.
  const copied = await (navigator.clipboard?.writeText(field.value).then(() => true, () => false) ?? false) || document.execCommand("copy");
  button.textContent = copied ? gettext("Copied") : gettext("Copy it by hand");
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const asks = button?.dataset ?? {};
  if ("switchTheme" in asks) switchTheme();
  if ("prints" in asks) print();
  if ("copies" in asks) copy(button);
  if ("opens" in asks) byId(asks.opens).showModal();
  if ("closes" in asks) button.closest("dialog").close();
});

// A double tap on a form's button must not open two tables.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post" || event.defaultPrevented) return;
  if (form.sentAt && event.timeStamp - form.sentAt < 1500) event.preventDefault();
  else form.sentAt = event.timeStamp;
});

// The server would refuse it too, but only after the upload.
document.addEventListener("change", ({ target }) => {
  if (!target.dataset.largest) return;
  target.setCustomValidity((target.files ? target.files[0] : new Blob([target.value]))?.size > target.dataset.largest ? gettext("The file is too large.") : "");
  target.reportValidity();
});
