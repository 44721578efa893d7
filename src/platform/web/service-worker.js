// Keeps one version of the site for use offline. All but index.html is in a folder named for its contents, so a page
// never mixes two versions, and the old one's files are kept until its last tab has closed.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @type {{ version: string, files: string[] }} The build fills it in. */
const SITE = JSON.parse("@SITE@");
const HOME = worker.registration.scope;
const INDEX = `${HOME}index.html`;
const FAMILY = `noisebox ${HOME} `; // other sites on this origin have caches too
const CACHE = FAMILY + SITE.version;
const PATIENCE_MILLISECONDS = 3000;

async function keep() {
  const index = await fetch(INDEX, { cache: "no-cache" });
  const page = await index.text();
  if (!page.includes(SITE.version)) throw new Error("the site is being replaced");
  const cache = await caches.open(CACHE);
  await cache.addAll(SITE.files);
  // Made afresh, since a host may have redirected, and a page cannot be opened from such a response.
  await cache.put(INDEX, new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

async function dropOtherVersions() {
  for (const name of await caches.keys()) if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/**
 * The newest if the server gives it soon, and otherwise ours.
 * @param {Request} request
 */
async function openPage(request) {
  const kept = await caches.match(INDEX, { cacheName: CACHE });
  const fresh = fetch(request, { cache: "no-cache" });
  if (!kept) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, kept));
  return Promise.race([fresh.then((response) => (response.status < 500 ? response : kept)).catch(() => kept), late]);
}

worker.addEventListener("install", (event) => event.waitUntil(keep()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.replace(/[?#].*/, "");
  if (request.method !== "GET" || !address.startsWith(HOME)) return;
  if (address === HOME || address === INDEX) {
    event.respondWith(openPage(request));
  } else if (/^version-\w+\//.test(address.slice(HOME.length))) {
    // In any cache: a newer page may be open while its own service worker waits for this one to end.
    event.respondWith(caches.match(address, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  }
});
