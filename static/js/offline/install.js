// Switching offline play on and off, and keeping what it needs in this browser.

import { ApiError } from "../common/api.js";
import { _ } from "../common/messages.js";
import { clearSnapshot } from "./database.js";
import { Engine } from "./engine.js";
import { isKitStored, latestKit, removeKits, storeKit } from "./kit.js";
import { canPlayOffline, changeProfile, profile } from "./profile.js";
import { checkIn } from "./server.js";
import { replaceDeals, storageError } from "./store.js";
import { sync } from "./sync.js";

const CUT_OFF = _("The download was cut off. Try again: what has arrived is kept.");
const FULL = _("This browser’s storage is too full for the download. Free some space, and try again.");
const REFUSED = _("This browser does not let the site work offline. A private window may not.");

/** @type {Promise<void> | undefined} */
let installing;
let stopper = new AbortController();

// Another tab may switch it off during a download.
addEventListener("storage", () => profile().isOn || stopper.abort());

/** Hears `progress`, with the share of the download that has arrived; then `installed`. */
export const installs = new EventTarget();

/** @param {string} message */
const failure = (message) => new ApiError(0, { error: { code: "install", message } });

const registration = () => navigator.serviceWorker.getRegistration();

/** Goes by what is stored: a browser may clear a part of it at any time. */
export async function isReady() {
  return canPlayOffline() && Boolean((await registration())?.active) && isKitStored();
}

/** Fetches whatever is missing or new. With nothing to fetch, it is one small request. */
export function install() {
  return (installing ??= fetchMissing().finally(() => (installing = undefined)));
}

/** For another language. If it fails, the next page that reaches the server tries again. */
export async function reinstall() {
  await installing?.catch(() => {});
  await install().catch(() => {});
}

async function fetchMissing() {
  const { signal } = (stopper = new AbortController());
  const kit = await latestKit(signal);
  await startServiceWorker(profile().prepared !== kit.engine || !(await isKitStored()));
  /** @param {number} share */
  const report = (share) => installs.dispatchEvent(new CustomEvent("progress", { detail: share }));
  await storeKit(kit, report, signal).catch((error) => {
    throw failure(error.name === "QuotaExceededError" ? FULL : CUT_OFF);
  });
  await new Engine(kit.engine).prepare();
  installs.dispatchEvent(new Event("installed"));
}

/** @param {boolean} mustBeLatest an earlier release's may not know the kit that is to come */
async function startServiceWorker(mustBeLatest) {
  const registered = await navigator.serviceWorker.register("/service-worker.js").catch(() => {
    throw failure(REFUSED);
  });
  if (mustBeLatest) await registered.update().catch(() => Promise.reject(failure(CUT_OFF)));
  const worker = registered.installing ?? registered.waiting ?? registered.active;
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  if (worker?.state !== "activated") throw failure(REFUSED);
}

export async function switchOn() {
  // Not awaited: Firefox asks the player, who may take their time.
  void navigator.storage?.persist();
  const { engine } = await checkIn(true);
  if (!engine) throw failure(_("This server no longer offers offline play."));
  changeProfile({ isOn: true, dealsDueAt: 0 });
  if (!profile().isOn) throw storageError(null);
  await replaceDeals([]);
  try {
    await install();
  } catch (error) {
    // The files stay, for the next try.
    changeProfile({ isOn: false });
    await (await registration())?.unregister();
    throw error;
  }
  await sync();
}

/** Games that cannot be uploaded now stay, and are uploaded later. */
export async function switchOff() {
  changeProfile({ isOn: false });
  stopper.abort();
  await installing?.catch(() => {});
  changeProfile({ prepared: "" });
  await (await registration())?.unregister();
  await Promise.all([removeKits(), replaceDeals([]), clearSnapshot().catch(() => {})]);
  await sync();
}
