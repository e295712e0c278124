/** Shows a pushed notice with no tab open, and says when the arcade is down. It keeps no copy of the page, so a new release is never held back. */

self.addEventListener("install", () => self.skipWaiting());

const NOT_ANSWERING = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Parlour</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><meta http-equiv="refresh" content="5">
<body style="font: 1.1rem system-ui; text-align: center; padding: 20vh 1rem; background: #17523f; color: #fff6e5">
<h1>Parlour</h1><p>The arcade is not answering. Your games and chips are safe, and this page will keep trying.</p>`;

self.addEventListener("fetch", (event) => {
  if (event.request.mode !== "navigate") return;
  const excuse = () => new Response(NOT_ANSWERING, { status: 503, headers: { "content-type": "text/html" } });
  event.respondWith(fetch(event.request).catch(excuse));
});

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
