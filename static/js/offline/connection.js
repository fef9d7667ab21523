// Finds the transport for a game that this browser holds, or may hold, a copy of.

import { ApiError } from "../common/api.js";
import { Engine } from "./engine.js";
import { isPlayable } from "./games.js";
import { canPlayOffline, profile } from "./profile.js";
import { ANSWER_MS, checkIn } from "./server.js";
import { findCopyOf, findGame, isWaiting } from "./store.js";
import { copyGame, sync } from "./sync.js";
import { CopyTransport } from "./transport.js";

/** @import { Game } from "../table/types.js" */

/** @param {unknown} error without a copy, the server alone will do */
function goWithout(error) {
  if (!(error instanceof ApiError)) throw error;
  return undefined;
}

/**
 * @template T
 * @param {Promise<T>} work is not waited for on a network that is barely there
 * @returns {Promise<T | undefined>}
 */
const briefly = (work) =>
  Promise.race([work.catch(goWithout), new Promise((resolve) => setTimeout(resolve, ANSWER_MS.move))]);

/**
 * Its player knows the deal, and plays it against nobody.
 * @param {Game} game
 */
const mayBeCopied = ({ status, seed, contest, past_day }) =>
  status === "playing" && seed !== null && !(contest || past_day);

/**
 * @param {string} id
 * @param {(problem: string) => void} report
 * @param {Game} [shown] the server's, if a table is about to open with it
 */
export async function copyTransportFor(id, report, shown) {
  const find = () => findCopyOf(id).catch(goWithout);
  let copy = await find();
  if (!canPlayOffline()) {
    if (copy && isWaiting(copy)) await briefly(sync());
    return undefined;
  }
  if (!copy && !(shown && mayBeCopied(shown))) return undefined;
  // This page's release may be newer than the one that is stored so far.
  const engine = (await briefly(checkIn(false)))?.engine ?? `${profile().prepared}`;
  copy ??= await briefly(copyGame(id, engine)).then(find);
  if (!copy) return undefined;
  const transport = new CopyTransport(copy, new Engine(engine), report);
  if (shown) await briefly(transport.catchUp(shown));
  const present = await findGame(copy.id).catch(goWithout);
  return present && isPlayable(present) ? transport : undefined;
}
