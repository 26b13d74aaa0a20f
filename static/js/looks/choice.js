// A choice of looks shows at once, stays on the device, and reaches the account when it can.
import { csrfToken, request } from "../requests.js";

const YEAR = 365 * 24 * 3600;
const chosen = document.documentElement.dataset;
let saving = Promise.resolve();

/** @type {(name: string, value: string) => void} */
function setCookie(name, value) {
  // biome-ignore lint/suspicious/noDocumentCookie: older phones have no Cookie Store
  document.cookie = `${name}=${value}; path=/; max-age=${value ? YEAR : 0}; samesite=lax`;
}

/** For these names the server believes the cookies rather than the account. */
const unsaved = () => document.cookie.match(/(?:^|; )unsaved=([\w.]+)/)?.[1].split(".") ?? [];

async function save() {
  const sent = unsaved().map((name) => [name, chosen[name] ?? ""]);
  if (!sent.length) return;
  // Without a token the visitor has no account either.
  if (csrfToken()) await request("/preferences/", new URLSearchParams(sent));
  const saved = sent.filter(([name, value]) => chosen[name] === value).map(([name]) => name);
  const left = unsaved().filter((name) => !saved.includes(name));
  setCookie("unsaved", left.join("."));
}

/** One at a time, so that the last choice is the one that stays. */
function saveSoon() {
  if (navigator.onLine) saving = saving.then(save).catch(() => {});
}

/** @type {(name: string, value: string) => void} */
export function choose(name, value) {
  chosen[name] = value;
  setCookie(name, value);
  setCookie("unsaved", [...new Set([...unsaved(), name])].join("."));
  dispatchEvent(new Event("lookchange"));
  saveSoon();
}

addEventListener("online", saveSoon);
saveSoon();
