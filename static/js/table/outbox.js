// The moves that the server has not stored yet, kept across a reload or a closed tab.

import { keysWith, recall, remember } from "../common/storage.js";

/**
 * @typedef {object} Outbox
 * @property {number} version of the game, that the moves go on from
 * @property {string} [stamp] tells the states of that version apart
 * @property {import("./types.js").Move[]} queue
 */

const PREFIX = "patience:unsent:";

/** The games that have moves waiting in this browser. */
export const idsWithOutbox = () => keysWith(PREFIX).map((key) => key.slice(PREFIX.length));

/**
 * @param {string} id
 * @returns {Outbox | undefined}
 */
export function loadOutbox(id) {
  const outbox = recall(PREFIX + id);
  return outbox?.queue?.length ? outbox : undefined;
}

/**
 * @param {string} id
 * @param {Outbox} outbox
 */
export function saveOutbox(id, outbox) {
  remember(PREFIX + id, outbox.queue.length ? outbox : undefined);
}

/** @param {string} id */
export const clearOutbox = (id) => remember(PREFIX + id, undefined);
