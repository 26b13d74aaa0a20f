// The page's requests. Their effect arrives by the topic, like anybody else's.
import { request } from "../requests.js";
import { part, setup } from "./drawing.js";

/** @type {(action: string, body?: object) => Promise<void>} */
export async function ask(action, body = {}) {
  const trouble = part("trouble");
  trouble.hidden = true;
  try {
    await request(`/api/v1/tournaments/${setup.code}/${action}`, body);
    // The button is at the foot of the page, and the word of it at the head.
    if (action === "cancel") scrollTo(0, 0);
  } catch (error) {
    trouble.textContent = /** @type {Error} */ (error).message;
    trouble.hidden = false;
    trouble.scrollIntoView({ block: "nearest" });
  }
}

/**
 * For what cannot be undone.
 * @param {{title: string, text: string, yes: string}} question
 * @param {string} action
 * @param {object} [body]
 */
export function askIfSure({ title, text, yes }, action, body) {
  const dialog = /** @type {HTMLDialogElement} */ (part("sure"));
  part("sure-title").textContent = title;
  part("sure-text").textContent = text;
  part("sure-yes").textContent = yes;
  dialog.returnValue = "";
  dialog.onclose = () => dialog.returnValue && ask(action, body);
  dialog.showModal();
}
