// Serves the kit, which kit.js has stored, when the server cannot. It never sees a game.
// A classic script, since Firefox has no other kind of it.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Stored last, so a cache that has it is whole.
const MISSING = "/offline/missing";
const TABLES = "/offline/games?all";
// How long a page may take, on a network that is barely there, before its copy is shown.
const WAIT_MS = { withCopy: 2500, without: 20_000 };
// From here up, a proxy is answering for a server that is down. Cloudflare uses 520 to 530.
const BAD_GATEWAY = 502;

worker.addEventListener("install", (event) => event.waitUntil(worker.skipWaiting()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (/^\/(static|offline\/files)\//.test(pathname)) {
    // The kit's own download is left to the network.
    if (request.cache !== "no-store") event.respondWith(fileFor(request));
  } else if (request.mode === "navigate" && !pathname.startsWith("/api/")) {
    event.respondWith(pageFor(request, pathname));
  }
});

/** @param {Request} request its address names its release, so any cache will do */
const fileFor = async (request) => (await caches.match(request.url)) ?? fetch(request);

async function newestKit() {
  for (const cacheName of (await caches.keys()).reverse()) {
    if (await caches.match(MISSING, { cacheName })) return caches.open(cacheName);
  }
  return undefined;
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function pageFor(request, path) {
  const kit = await newestKit();
  const copy = kit && (await copyOf(path, kit));
  if (copy && path.startsWith("/offline/")) return copy;
  const standIn = copy ?? (await kit?.match(MISSING));
  if (!standIn) return fetch(request);
  const late = new Promise((resolve) => {
    setTimeout(resolve, copy ? WAIT_MS.withCopy : WAIT_MS.without);
  });
  /** @type {Response | undefined} */
  const response = await Promise.race([fetch(request).catch(() => undefined), late]);
  return response && response.status < BAD_GATEWAY ? response : standIn;
}

/**
 * @param {string} path
 * @param {Cache} kit
 */
async function copyOf(path, kit) {
  if (/^(\/offline)?\/play\/[^/]+$/.test(path)) return kit.match("/offline/play");
  const variant = /^\/offline\/games\/\w+\/(.+)/.exec(path)?.[1];
  if (!variant) return kit.match(path);
  const tables = await kit.match(TABLES);
  // The first release's kit has a whole page for each.
  return tables ? tableFor(variant, tables) : kit.match(`/offline/games/${variant}`);
}

/**
 * @param {string} variant
 * @param {Response} tables as app/web/offline/shell.py makes them
 */
async function tableFor(variant, tables) {
  /** @type {{shell: string[], parts: string[], variants: Record<string, number[]>}} */
  const { shell, parts, variants } = await tables.json();
  const page = variants[variant]?.map((part, slot) => parts[part] + shell[slot]).join("");
  return page === undefined ? undefined : new Response(page, { headers: tables.headers });
}
