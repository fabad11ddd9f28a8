// The service worker. `publish` writes SITE above this, and saves the two as sw.js.

const offline = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Games share an origin on itch.io, so each clears away only its own old versions.
const FAMILY = `rushlight/${SITE.id}/`;
const CACHE = `${FAMILY}${SITE.version}`;
const PATIENCE = 3000;

/** @param {string} name */
const address = (name) => new URL(name, offline.registration.scope).href;

async function keepEverything() {
  const cache = await caches.open(CACHE);
  await Promise.all(
    SITE.files.map(async (name) => {
      // Files in folders are named by their contents, so any copy of one will do.
      const kept = name.includes("/") && (await caches.match(address(name)));
      const cacheMode = name.includes("/") ? "force-cache" : "reload";
      const response = kept || (await fetch(address(name), { cache: cacheMode }));
      if (!response.ok) throw new Error(`${name}: ${response.status}`);
      // A copy, since a page may not be answered with a response that was redirected.
      await cache.put(address(name), new Response(response.body, { headers: response.headers }));
    }),
  );
  await offline.skipWaiting();
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  }
  await offline.clients.claim();
}

/** The newest page if the network answers soon, and else the one whose files are all here.
 * @param {Request} request */
async function newestPage(request) {
  const kept = await caches.match(address("index.html"), { cacheName: CACHE });
  const fresh = fetch(request, { cache: "no-cache" });
  if (!kept) return fresh;
  return Promise.race([
    fresh.then((response) => (response.status < 400 ? response : kept)).catch(() => kept),
    new Promise((resolve) => setTimeout(resolve, PATIENCE, kept)),
  ]);
}

/** @param {Request} request */
async function keptFile(request) {
  const kept = request.cache !== "reload" && (await caches.match(request, { cacheName: CACHE }));
  return kept || fetch(request);
}

offline.addEventListener("install", (event) => event.waitUntil(keepEverything()));
offline.addEventListener("activate", (event) => event.waitUntil(takeOver()));
offline.addEventListener("fetch", (event) => {
  const [path = ""] = event.request.url.split(/[?#]/);
  if (path === address("./") || path === address("index.html")) {
    event.respondWith(newestPage(event.request));
  } else if (SITE.files.some((name) => address(name) === path)) {
    event.respondWith(keptFile(event.request));
  }
});
