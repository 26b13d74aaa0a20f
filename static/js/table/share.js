// Passing a table's link on: by the phone's share sheet, by a messenger, or as a QR code.
import { byId, h } from "../dom.js";

/**
 * Browsers have a share sheet only over HTTPS, and many computers have none.
 * @param {string} url
 * @param {string} text
 */
export function messengers(url, text) {
  const [link, words] = [url, text].map(encodeURIComponent);
  return {
    Telegram: `https://t.me/share/url?url=${link}&text=${words}`,
    WhatsApp: `https://wa.me/?text=${words}%20${link}`,
    VK: `https://vk.com/share.php?url=${link}`,
  };
}

/** @type {(url: string, text: string) => HTMLElement[]} */
export const messengerLinks = (url, text) =>
  Object.entries(messengers(url, text)).map(([name, href]) =>
    h("a", { class: "button", href, target: "_blank", rel: "noopener noreferrer" }, name),
  );

/** @param {HTMLElement} button */
function toggle(button) {
  const part = byId(button.getAttribute("aria-controls"));
  if (!part) return;
  part.hidden = !part.hidden;
  button.setAttribute("aria-expanded", String(!part.hidden));
  if (!part.hidden) part.scrollIntoView({ block: "nearest" });
}

export function setUpSharing() {
  const [share, showCode] = [byId("share"), byId("show-qr")];
  if (!share) return;
  const url = byId("link")?.getAttribute("value") ?? "";
  const text = share.dataset.text ?? "";
  byId("messengers")?.append(...messengerLinks(url, text));
  showCode?.addEventListener("click", () => toggle(showCode));
  share.addEventListener("click", async () => {
    try {
      await navigator.share({ text, url });
    } catch (error) {
      const isDismissed = error instanceof Error && error.name === "AbortError";
      if (!isDismissed) toggle(share);
    }
  });
}
