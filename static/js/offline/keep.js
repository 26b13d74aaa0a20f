// Has the service worker keep the site for no network, once this page has what it needs itself.
import { language } from "../i18n.js";

const AFTER_LOAD_MS = 1000;
const MOST_TRIES = 9;
const folder = new URL(import.meta.url).pathname.replace("js/offline/keep.js", "");
// Over plain HTTP there is no service worker, and a private window may refuse one.
const workers = isSecureContext && "serviceWorker" in navigator ? navigator.serviceWorker : null;
let timer = 0;

export const register = async () => workers?.register("/service-worker.js");

/** @param {object} message */
export const tellWorker = (message) => workers?.controller?.postMessage(message);

/** The newest worker is told, since the browser may leave it waiting for minutes. */
async function introduce() {
  const known = await workers?.getRegistration().catch(() => undefined);
  (known?.installing ?? known?.waiting ?? known?.active)?.postMessage({ folder, language });
}

/** It goes on, ever more seldom, until a worker says that this page's release has all arrived. */
async function keep(tries = 1) {
  if (tries < MOST_TRIES) timer = setTimeout(keep, AFTER_LOAD_MS * 2 ** tries, tries + 1);
  const registration = await register().catch(() => undefined);
  registration?.addEventListener("updatefound", introduce);
  if (tries > 1) registration?.update().catch(() => {});
  introduce();
}

function keepSoon() {
  clearTimeout(timer);
  timer = setTimeout(keep, AFTER_LOAD_MS, 1);
}

if (workers) {
  workers.addEventListener("message", ({ data }) => data.whole === folder && clearTimeout(timer));
  addEventListener("pageshow", introduce);
  addEventListener("online", keepSoon);
  if (document.readyState === "complete") keepSoon();
  else addEventListener("load", keepSoon);
}
