// Has the service worker keep the site for no network, once this page has what it needs itself.
import { language } from "../i18n.js";

const AFTER_LOAD_MS = 1000;
const folder = new URL(import.meta.url).pathname.replace("js/offline/keep.js", "");
// Over plain HTTP there is no service worker, and a private window may refuse one.
const workers = isSecureContext && "serviceWorker" in navigator ? navigator.serviceWorker : null;

export const register = async () => workers?.register("/service-worker.js");

/** @param {object} message */
export const tellWorker = (message) => workers?.controller?.postMessage(message);

async function keep() {
  if (!workers) return;
  await register().catch(() => {});
  const { active } = await workers.ready;
  active?.postMessage({ folder, language });
}

const keepSoon = () => setTimeout(() => keep().catch(() => {}), AFTER_LOAD_MS);

const introduce = () => tellWorker({ folder, language });

addEventListener("pageshow", introduce);
workers?.addEventListener("controllerchange", introduce);
addEventListener("online", keepSoon);
if (document.readyState === "complete") keepSoon();
else addEventListener("load", keepSoon);
