// Chooses the transport for a game: the server's, unless this browser holds a copy of it.

import { OFFLINE_KEY, recall } from "../common/storage.js";
import { Transport } from "./transport.js";

/** @import { Game } from "./types.js" */

const offline = async () => (recall(OFFLINE_KEY) ? import("../offline/connection.js") : undefined);

/**
 * @param {string} id
 * @returns {Promise<Transport>}
 */
export async function transportFor(id) {
  return (await (await offline())?.copyTransportFor(id, () => {})) ?? new Transport(id);
}

/**
 * For a table. It opens with the copy, if there is one, which may be ahead of the server.
 * @param {Game} game as the server has it
 * @param {(problem: string) => void} report hears why a move must wait, if not for the network
 */
export async function connect(game, report) {
  const transport = await (await offline())?.copyTransportFor(game.id, report, game);
  const copy = await transport?.read().catch(() => undefined);
  return transport && copy ? { transport, game: copy } : { transport: new Transport(game.id), game };
}
