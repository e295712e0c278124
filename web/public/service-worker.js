/** Shows a pushed notice, with no tab open. It keeps no copy of the page, so a new release is never held back. */

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const { title, path, ...notice } = event.data.json();
  // A push can wait for a phone that is off. Browsers require that each one shows something.
  const isLate = Date.now() / 1000 > (notice.expires ?? Infinity);
  const body = isLate ? notice.lasting || "Open the game to see how it stands." : notice.body;
  // A room's new notice replaces its last. Without `renotify` that would be silent.
  const options = { body, tag: path, renotify: true, icon: "/icon-192.png", data: path };
  event.waitUntil(self.registration.showNotification(title, options));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(goTo(event.notification.data));
});

async function goTo(path) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = tabs.find((tab) => new URL(tab.url).pathname === path);
  return there ? there.focus() : self.clients.openWindow(path);
}
