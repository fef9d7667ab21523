// Input that the server has not answered yet, kept across a reload or a closed tab.

/**
 * `move` is set once the gesture has been read; `restored` if it comes from an earlier page.
 * @typedef {{gesture: import("./types.js").Gesture, move?: string, restored?: boolean}} Pending
 * @typedef {{version: number, queue: Pending[]}} Outbox `version` is that of the first move
 */

/** @param {string} id */
const keyOf = (id) => `patience:unsent:${id}`;

/**
 * @param {string} id
 * @returns {Outbox | null}
 */
export function loadOutbox(id) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(id)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} id
 * @param {Outbox} outbox
 */
export function saveOutbox(id, outbox) {
  try {
    if (outbox.queue.length) localStorage.setItem(keyOf(id), JSON.stringify(outbox));
    else localStorage.removeItem(keyOf(id));
  } catch {
    // Storage is full or switched off. The moves are still sent for as long as the page is open.
  }
}
