// Shows pushes, and opens their pages. The server joins it to offline/service-worker.js.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("push", (event) => {
  if (event.data) event.waitUntil(show(event.data.json()));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(new URL(event.notification.data.url, worker.origin).href));
});

/** @param {{id: number, title: string, body: string, url: string, icon: string, badge: string}} push */
async function show({ id, title, body, url, icon, badge }) {
  // By the tag, a page closes it once it has been read or withdrawn.
  const options = { body, icon, badge, tag: String(id), data: { url } };
  await worker.registration.showNotification(title, options);
  const shown = await worker.registration.getNotifications();
  await worker.navigator.setAppBadge?.(shown.length).catch(() => {});
}

/**
 * Another tab may hold a game under way, so only one that has this very page is reused.
 * @param {string} url
 */
async function openPage(url) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  await (tabs.find((tab) => tab.url === url)?.focus() ?? worker.clients.openWindow(url));
}
