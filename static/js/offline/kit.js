// The kit: the site's files and pages, and Pyodide, in this browser's caches. A page fetches it,
// since a service worker is not given the time that a slow network takes.

import { api, ApiError } from "../common/api.js";

/**
 * @typedef {object} KitFile
 * @property {string} url
 * @property {string} cache Pyodide has its own, so that an upgrade does not download it again
 * @property {number} size unpacked
 * @property {string} sha256
 */

/**
 * @typedef {object} Kit
 * @property {string} engine
 * @property {KitFile[]} files
 * @property {KitFile} pages all in one file, which is stored page by page
 * @property {string[]} paths of those pages
 */

const LIST = "/offline/kit.json";
// Stored last. The service worker serves the newest cache that has it.
const LAST_PAGE = "/offline/missing";
const AT_ONCE = 3;

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Kit>} the server's present release
 */
export async function latestKit(signal) {
  const kit = await api("GET", LIST, undefined, { signal });
  if (!kit?.paths) throw new ApiError(0, null);
  return kit;
}

/** @param {string} prefix */
const cachesNamed = async (prefix) =>
  (await caches.keys()).filter((name) => name.startsWith(`patience-${prefix}`)).reverse();

/** The newest first. */
async function wholeKits() {
  const names = await cachesNamed("kit-");
  const marks = await Promise.all(names.map((cacheName) => caches.match(LAST_PAGE, { cacheName })));
  return names.filter((_, index) => marks[index]);
}

/** Whether every file of the release that would be served is still there. */
export async function isKitStored() {
  const [cacheName] = await wholeKits();
  const list = cacheName && (await caches.match(LIST, { cacheName }));
  return Boolean(list && !(await missingOf(await list.json())).length);
}

/** @param {Kit} kit */
async function missingOf({ files, pages, paths }) {
  const held = new Set();
  for (const name of new Set(files.map(({ cache }) => cache))) {
    const requests = (await caches.has(name)) ? await (await caches.open(name)).keys() : [];
    for (const { url } of requests) held.add(url.slice(location.origin.length));
  }
  const lacksPages = ![...paths, LIST].every((path) => held.has(path));
  return [...files.filter(({ url }) => !held.has(url)), ...(lacksPages ? [pages] : [])];
}

/**
 * Fetches what is missing. Until all has arrived, the release before is served.
 * @param {Kit} kit
 * @param {(share: number) => void} showProgress
 * @param {AbortSignal} signal
 */
export async function storeKit(kit, showProgress, signal) {
  const missing = await missingOf(kit);
  const total = missing.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  /** @param {number} bytes */
  const count = (bytes) => showProgress((done += bytes) / total);
  const waiting = missing.filter((file) => file !== kit.pages);
  const lanes = Array.from({ length: AT_ONCE }, async () => {
    for (let file; (file = waiting.pop()); ) {
      const response = await download(file, count, signal);
      await (await caches.open(file.cache)).put(file.url, response);
    }
  });
  await Promise.all(lanes).finally(() => waiting.splice(0));
  if (missing.includes(kit.pages)) await storePages(kit, await download(kit.pages, count, signal));
  await retireOthers(kit);
}

/**
 * @param {KitFile} file
 * @param {(bytes: number) => void} count
 * @param {AbortSignal} signal
 */
async function download({ url, sha256 }, count, signal) {
  const response = await fetch(url, { cache: "no-store", priority: "low", signal });
  const counter = new TransformStream({
    transform(chunk, onward) {
      count(chunk.length);
      onward.enqueue(chunk);
    },
  });
  const body = await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  // The server may have been upgraded again since it listed the files.
  if (btoa(String.fromCharCode(...digest)) !== sha256) throw new Error(`${url} differs`);
  const headers = new Headers(response.headers);
  for (const name of ["content-encoding", "content-length", "vary"]) headers.delete(name);
  return new Response(body, { headers });
}

/**
 * @param {Kit} kit
 * @param {Response} packed the pages get its security headers
 */
async function storePages(kit, packed) {
  const cache = await caches.open(kit.pages.cache);
  const headers = new Headers(packed.headers);
  headers.set("content-type", "text/html; charset=utf-8");
  /** @param {[string, string]} page */
  const put = ([path, text]) => cache.put(path, new Response(text, { headers }));
  /** @type {Record<string, string>} */
  const { [LAST_PAGE]: last, ...pages } = await packed.json();
  await Promise.all(Object.entries({ ...pages, [LIST]: JSON.stringify(kit) }).map(put));
  await put([LAST_PAGE, last]);
}

/**
 * The release before keeps the files that are its own, for pages that are still open.
 * @param {Kit} kit
 */
async function retireOthers({ files, paths }) {
  const needed = new Set(files.map(({ cache }) => cache));
  /** @param {string} name */
  const isOther = (name) => !needed.has(name);
  const previous = (await wholeKits()).find(isOther);
  if (!previous) return;
  const kits = (await cachesNamed("kit-")).filter((name) => isOther(name) && name !== previous);
  const runtimes = (await cachesNamed("pyodide-")).filter(isOther).slice(1);
  await Promise.all([...kits, ...runtimes].map((name) => caches.delete(name)));
  const cache = await caches.open(previous);
  await Promise.all([...paths, ...files.map(({ url }) => url)].map((url) => cache.delete(url)));
}

export async function removeKits() {
  await Promise.all((await cachesNamed("")).map((name) => caches.delete(name)));
}
