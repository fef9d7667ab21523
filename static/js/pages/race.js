// A race's room. The stream says when something changed; the server draws it.

import { api } from "../common/api.js";
import { follow } from "../common/stream.js";
import { find, findAll, on, onContent, refresh } from "./dom.js";
import { formatTime } from "../common/duration.js";

const PRESENCE_MS = 15_000;
const REDRAW_PAUSE_MS = 250;
const TICK_MS = 100;

const { race: id, now } = find("#race", HTMLElement).dataset;
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
// The server's clock minus this device's, which may be set wrong.
const skew = Number(now) - Date.now() + (arrival ? performance.now() - arrival.responseStart : 0);

let isWaitingToRace = false;
let hasLeft = false;
let saidHereAt = -Infinity;
let isDrawing = false;
let isBehind = false;

/** However fast the racers move, one drawing at a time, and always a last one. */
async function redraw() {
  isBehind = true;
  if (isDrawing) return;
  isDrawing = true;
  while (isBehind) {
    isBehind = false;
    await refresh("#main", "outerMorph");
    await new Promise((resolve) => setTimeout(resolve, REDRAW_PAUSE_MS));
  }
  isDrawing = false;
}

/** Joining again says that this racer is still here. A hidden tab does not, so others can start. */
function sayHere() {
  if (!isWaitingToRace || hasLeft || document.hidden) return;
  if (Date.now() - saidHereAt < PRESENCE_MS) return;
  saidHereAt = Date.now();
  // If this one is lost, the next will do.
  api("POST", `/api/races/${id}/join`).catch(() => {});
}

function showClocks() {
  for (const clock of findAll("[data-until]", HTMLElement)) {
    const left = Math.max(0, Math.ceil((Number(clock.dataset.until) - Date.now() - skew) / 1000));
    const text = "bare" in clock.dataset ? String(left || "Go!") : formatTime(left);
    if (clock.textContent !== text) clock.textContent = text;
  }
}

const stop = follow(`/api/races/${id}/events`, (race) => {
  const me = race.players.find((/** @type {{is_you: boolean}} */ racer) => racer.is_you);
  isWaitingToRace = Boolean(me) && race.starts_at === null;
  const cameFromTable = document.referrer.endsWith(`/games/${race.game_id}`);
  if (race.status === "running" && me?.status === "playing" && !cameFromTable) {
    stop();
    // Replaced, or Back from the table would only bounce there again.
    location.replace(`/games/${race.game_id}`);
  } else if (!hasLeft) {
    redraw();
  }
});

on("submit", "#leave form", HTMLFormElement, () => (hasLeft = true));
// Until the stream is back, the seat may have been given up on another device.
document.addEventListener("visibilitychange", () => (isWaitingToRace = false));
onContent(showClocks);
setInterval(() => {
  showClocks();
  sayHere();
}, TICK_MS);
