// A race's room. The stream says when something changed; the server draws it.

import { _ } from "../common/messages.js";
import { find, findAll, onContent, refresh } from "../site/dom.js";
import { attend } from "./presence.js";
import { formatTime } from "../common/duration.js";

const REDRAW_PAUSE_MS = 250;
const RETRY_MS = 2000;
const TICK_MS = 100;

const { race: id = "", now } = find("#race", HTMLElement).dataset;
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
// The server's clock minus this device's, which may be set wrong.
const skew = Number(now) - Date.now() + (arrival ? performance.now() - arrival.responseStart : 0);

let isDrawing = false;
let isBehind = false;

/** True while Leave waits for its answer, and then for the next page. False again if it fails. */
const isLeaving = () => document.querySelector("#leave form[aria-busy]") !== null;

/** However fast the racers move, one drawing at a time, and always a last one. */
async function catchUp() {
  if (!isBehind || isDrawing || isLeaving()) return;
  isBehind = false;
  isDrawing = true;
  const isDrawn = await refresh("#main", "outerMorph");
  if (!isDrawn) isBehind = true;
  setTimeout(() => (isDrawing = false), isDrawn ? REDRAW_PAUSE_MS : RETRY_MS);
}

function showClocks() {
  for (const clock of findAll("[data-until]", HTMLElement)) {
    const left = Math.max(0, Math.ceil((Number(clock.dataset.until) - Date.now() - skew) / 1000));
    // Translators: the end of a race's countdown.
    const text = "bare" in clock.dataset ? String(left || _("Go!")) : formatTime(left);
    if (clock.textContent !== text) clock.textContent = text;
  }
}

const stop = attend(
  id,
  (race, me) => {
    const cameFromTable = document.referrer.endsWith(`/games/${race.game_id}`);
    if (race.status === "running" && me?.status === "playing" && !cameFromTable) {
      stop();
      // Replaced, or Back from the table would only bounce there again.
      location.replace(`/games/${race.game_id}`);
    } else {
      isBehind = true;
      catchUp();
    }
  },
  isLeaving,
);

onContent(showClocks);
setInterval(() => {
  showClocks();
  catchUp();
}, TICK_MS);
