// Keeps one release of the site's files and pages, and serves them when the server cannot.
// It only caches: it never sees a game. A classic script, since Firefox has no other kind of it.

/**
 * @typedef {object} KitFile
 * @property {string} url
 * @property {string} cache Pyodide has its own, so that an upgrade does not download it again
 * @property {number} size unpacked
 * @property {string} sha256
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** @type {{cache: string, pages: string, files: KitFile[]}} filled in by the server */
const KIT = JSON.parse("__SETUP__");
// Stored last, so a cache that has it is whole.
const MISSING = "/offline/missing";
const AT_ONCE = 4;
// How long a page may take, on a network that is barely there, before its copy is shown.
const PATIENCE_MS = { withCopy: 2500, without: 20_000 };
const progress = new BroadcastChannel("patience-install");

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (/^\/(static|offline\/files)\//.test(pathname)) event.respondWith(fileFor(request));
  else if (request.mode === "navigate" && !pathname.startsWith("/api/")) {
    event.respondWith(pageFor(request, pathname));
  }
});

/** All or nothing: until it succeeds, the release before stays in charge. */
async function install() {
  const total = KIT.files.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  /** @param {number} bytes */
  const count = (bytes) => progress.postMessage({ share: (done += bytes) / total });
  const waiting = [...KIT.files];
  try {
    const lanes = Array.from({ length: AT_ONCE }, async () => {
      for (let file; (file = waiting.pop()); ) await keep(file, count);
    });
    await Promise.all(lanes);
    await unpackPages();
  } catch (error) {
    waiting.length = 0;
    progress.postMessage({ isFull: /** @type {Error} */ (error).name === "QuotaExceededError" });
    throw error;
  }
  await worker.skipWaiting();
}

/**
 * @param {KitFile} file
 * @param {(bytes: number) => void} count
 */
async function keep(file, count) {
  const cache = await caches.open(file.cache);
  if (await cache.match(file.url)) return count(file.size);
  const response = await fetch(file.url, { cache: "no-store" });
  const counter = new TransformStream({
    transform(chunk, onward) {
      count(chunk.length);
      onward.enqueue(chunk);
    },
  });
  const body = await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  // The server may have been upgraded again since it listed the files.
  if (btoa(String.fromCharCode(...digest)) !== file.sha256) throw new Error(`${file.url} differs`);
  const headers = new Headers(response.headers);
  for (const name of ["content-encoding", "content-length", "vary"]) headers.delete(name);
  await cache.put(file.url, new Response(body, { headers }));
}

/** The pages come as one file, and get its security headers. */
async function unpackPages() {
  const cache = await caches.open(KIT.cache);
  const packed = /** @type {Response} */ (await cache.match(KIT.pages));
  const headers = new Headers(packed.headers);
  headers.set("content-type", "text/html; charset=utf-8");
  /** @type {Record<string, string>} */
  const { [MISSING]: missing, ...pages } = await packed.json();
  const stored = Object.entries(pages).map(([path, html]) =>
    cache.put(path, new Response(html, { headers })),
  );
  await Promise.all(stored);
  await cache.put(MISSING, new Response(missing, { headers }));
}

/** The release before is kept, for pages that are still open. Each file's address names its own. */
async function takeOver() {
  const needed = new Set(KIT.files.map(({ cache }) => cache));
  const others = (await caches.keys()).filter((name) => !needed.has(name)).reverse();
  const kits = others.filter((name) => name.startsWith("patience-kit-"));
  const runtimes = others.filter((name) => name.startsWith("patience-pyodide-"));
  const whole = await Promise.all(kits.map((cacheName) => caches.match(MISSING, { cacheName })));
  const previous = kits.find((_, index) => whole[index]);
  const spent = [...kits.filter((name) => name !== previous), ...runtimes.slice(1)];
  await Promise.all(spent.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} url */
const kept = (url) => caches.match(url, { cacheName: KIT.cache });

/** @param {Request} request */
async function fileFor(request) {
  return (await kept(request.url)) ?? (await caches.match(request.url)) ?? fetch(request);
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function pageFor(request, path) {
  const isDealing = /^(\/offline)?\/play\/[^/]+$/.test(path);
  const copy = await kept(isDealing ? "/offline/play" : path.replace(/^(\/offline\/games)\/\w+/, "$1"));
  if (copy && path.startsWith("/offline/")) return copy;
  const standIn = copy ?? (await kept(MISSING));
  if (!standIn) return fetch(request);
  const late = new Promise((resolve) => {
    setTimeout(resolve, copy ? PATIENCE_MS.withCopy : PATIENCE_MS.without);
  });
  /** @type {Response | undefined} */
  const response = await Promise.race([fetch(request).catch(() => undefined), late]);
  // A proxy answers for a server that is down.
  return response && ![502, 503, 504].includes(response.status) ? response : standIn;
}
