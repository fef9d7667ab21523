// Following a race, and telling its room that this racer is still here.

import { api } from "../common/api.js";
import { follow } from "../common/stream.js";

const PRESENCE_MS = 15_000;

/** @typedef {{is_you: boolean, status: string}} Racer */
/** @typedef {{status: string, players: Racer[], starts_at: number | null, game_id: string | null}} Race */

/**
 * Joining again says "still here". A hidden tab does not, so that others can go on without it.
 * @param {string} id
 * @param {(race: Race, me: Racer | undefined) => void} receive
 * @param {() => boolean} [isLeaving]
 * @returns {() => void} stops following
 */
export function attend(id, receive, isLeaving = () => false) {
  let isWaiting = false;
  let saidHereAt = -Infinity;

  function sayHere() {
    if (!isWaiting || isLeaving() || document.hidden) return;
    if (Date.now() - saidHereAt < PRESENCE_MS) return;
    saidHereAt = Date.now();
    // If this one is lost, the next will do.
    api("POST", `/api/races/${id}/join`).catch(() => {});
  }

  // Until the stream is back, the seat may have been given up or taken away.
  document.addEventListener("visibilitychange", () => (isWaiting = false));
  setInterval(sayHere, 1000);
  return follow(`/api/races/${id}/events`, (/** @type {Race} */ race) => {
    const me = race.players.find((racer) => racer.is_you);
    isWaiting = Boolean(me) && race.starts_at === null;
    sayHere();
    receive(race, me);
  });
}
