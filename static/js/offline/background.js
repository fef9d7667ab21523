// What every page does in a browser that plays offline: keep in step with the server, and offer an
// offline deal where the server fails.

import { ApiError } from "../common/api.js";
import { _ } from "../common/messages.js";
import { dealingAddress } from "./games.js";
import { install } from "./install.js";
import { canPlayOffline, changeProfile, profile } from "./profile.js";
import { sync, syncs } from "./sync.js";

const CHANGES_PLAYER = '[data-signs-in], [data-api^="DELETE /api/devices/"]';
const DELETES_PLAYER = '[data-api^="DELETE /api/account"]';
const LISTS_GAMES = ["/", "/history", "/stats"];
const isCopy = Boolean(document.querySelector("meta[name=engine]"));
let shownAt = performance.timeOrigin;
let isKitChecked = false;

syncs.addEventListener("synced", async (event) => {
  const uploadedAt = /** @type {CustomEvent} */ (event).detail;
  if (!isCopy && uploadedAt > shownAt) await showUploaded();
  if (document.getElementById("unowned")) await (await import("./unowned.js")).askAboutUnowned();
});

syncs.addEventListener("reached", async () => {
  if (!profile().isOn || isKitChecked) return;
  isKitChecked = true;
  await install().catch((error) => {
    if (!(error instanceof ApiError)) throw error;
    isKitChecked = false;
  });
});

async function showUploaded() {
  if (document.getElementById("table") || document.querySelector("dialog[open]")) return;
  const { pathname } = location;
  shownAt = Date.now();
  if (LISTS_GAMES.includes(pathname)) await (await import("../site/dom.js")).refresh();
  // It may have been asked for before the server had it.
  else if (pathname.startsWith("/games/")) location.reload();
}

addEventListener("settings", (event) => {
  const { player } = profile();
  const { detail } = /** @type {CustomEvent} */ (event);
  if (player) changeProfile({ player: { ...player, preferences: { ...player.preferences, ...detail } } });
});

// Should the network go before the next check-in, no game must be stamped for who this was.
document.addEventListener(
  "answered",
  ({ target }) => {
    if (!(target instanceof Element)) return;
    if (target.matches(DELETES_PLAYER)) changeProfile({ deletedKeys: profile().player?.keys });
    else if (!target.matches(CHANGES_PLAYER)) return;
    changeProfile({ player: null });
    void sync();
  },
  true,
);

document.addEventListener(
  "unreachable",
  (event) => {
    const { target, detail } = /** @type {CustomEvent} */ (event);
    if (!(target instanceof Element && target.matches("form[data-deal]") && canDealHere())) return;
    event.preventDefault();
    location.assign(dealingAddress(detail));
  },
  true,
);

const canDealHere = () => canPlayOffline() && navigator.serviceWorker.controller;

/** @param {Element} prompt what a table says while its game waits for the server */
function offerDeal(prompt) {
  const { game } = JSON.parse(document.getElementById("setup")?.textContent ?? "");
  const offer = { className: "chip gold", href: dealingAddress({ ...game, seed: "" }), textContent: _("Deal offline") };
  const link = Object.assign(document.createElement("a"), offer);
  link.style.borderColor = "currentColor";
  prompt.append(link);
}

const prompt = document.querySelector('#table [data-for="offline"]');
if (prompt && !isCopy && canDealHere()) offerDeal(prompt);
addEventListener("online", sync);
document.addEventListener("visibilitychange", () => document.hidden || sync());
void sync();
