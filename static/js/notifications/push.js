// This browser's push subscription, and the notifications that it has on show.
import { gettext } from "../i18n.js";
import { register } from "../offline/keep.js";
import { request } from "../requests.js";

const registered = () => navigator.serviceWorker?.getRegistration().catch(() => undefined);

export const needsHomeScreen = () => "standalone" in navigator && !("PushManager" in window);

/** Why push cannot be switched on here, in words, or "" if it can. */
export function obstacle() {
  if (!isSecureContext) return gettext("Push works only when the site is opened over HTTPS.");
  if (needsHomeScreen()) {
    return gettext(
      "On an iPhone or iPad, first tap Share, then Add to Home Screen, and open the site from there.",
    );
  }
  if (!("PushManager" in window && "Notification" in window && navigator.serviceWorker)) {
    return gettext("This browser cannot show push notifications.");
  }
  return Notification.permission === "denied"
    ? gettext("The browser blocks this site's notifications. Allow them in its site settings.")
    : "";
}

/**
 * Call it straight from a tap, or Safari will not ask for permission.
 * @param {string} key the site's public key
 */
export async function subscribe(key) {
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Error(obstacle() || gettext("The browser did not get your permission."));
  }
  const { endpoint = "", keys } = await freshSubscription(key).catch(() => {
    throw new Error(gettext("The browser could not reach its push service. Try again later."));
  });
  await request("/settings/notifications/devices/", new URLSearchParams({ endpoint, ...keys }));
}

/** @param {string} applicationServerKey */
async function freshSubscription(applicationServerKey) {
  await register();
  const { pushManager } = await navigator.serviceWorker.ready;
  // An old one may be dead, or tied to another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  return (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey })).toJSON();
}

/**
 * Close the notifications that have been read or withdrawn, here or on another device.
 * @param {number[]} ids
 */
export async function keepOnlyShown(ids) {
  const shown = await (await registered())?.getNotifications?.().catch(() => []);
  for (const notification of shown ?? []) {
    if (!ids.includes(Number(notification.tag))) notification.close();
  }
}

/** Nobody is signed in: leave nothing of the last player's, even pushes that are on their way. */
export async function leave() {
  navigator.clearAppBadge?.().catch(() => {});
  await keepOnlyShown([]);
  const subscription = await (await registered())?.pushManager?.getSubscription().catch(() => null);
  await subscription?.unsubscribe().catch(() => {});
}
