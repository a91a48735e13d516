// The service worker of a published site. Publishing puts the constant SITE before this text.
/* global SITE */

const PREFIX = `fleetforge ${registration.scope} `;
const CACHE = PREFIX + SITE.version;

async function keepEveryFile() {
  const cache = await caches.open(CACHE);
  // The hashes keep a half-uploaded update, or a stale proxy, from being taken for a whole one.
  const requests = Object.entries(SITE.files).map(
    ([name, integrity]) => new Request(name, { cache: "no-cache", integrity }),
  );
  await cache.addAll(requests);
}

async function dropOlderVersions() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const kept = await (await caches.open(CACHE)).match(address, { ignoreVary: true });
  // Some hosts redirect index.html, and a page may not come from a redirected response.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

addEventListener("install", (event) => event.waitUntil(keepEveryFile()));
addEventListener("activate", (event) => event.waitUntil(dropOlderVersions()));
addEventListener("message", () => skipWaiting());
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
