// The service worker. It only shows the notices that the server pushes, and opens their games.

const worker = /** @type {any} */ (self);

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (/** @type {any} */ event) => {
  const { text, address, waiting } = event.data.json();
  // A later notice of the same game takes the earlier one's place.
  const options = { body: text, tag: address, renotify: true, data: address };
  worker.navigator.setAppBadge?.(waiting).catch(() => {});
  event.waitUntil(worker.registration.showNotification("tilenook", options));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(worker.clients.openWindow(event.notification.data));
});
