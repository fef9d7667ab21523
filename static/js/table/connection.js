// Chooses the transport for a game.

import { Transport } from "./transport.js";

/**
 * @param {string} id
 * @returns {Promise<Transport>}
 */
export async function transportFor(id) {
  return new Transport(id);
}
