// The games and the winnable deals in this browser. They outlast every release of its files.

import { ApiError } from "../common/api.js";
import { _ } from "../common/messages.js";
import * as database from "./database.js";

/** @import { LocalGame, WinnableDeal } from "./types.js" */

const FULL = _("This browser’s storage is full, so nothing more can be saved. Free some space.");
const BROKEN = _("This browser’s storage cannot be used, so nothing can be saved.");

const CHANNEL = "patience-games";
// A channel tells every other one of its name: here the watchers, in this tab too.
const changes = new BroadcastChannel(CHANNEL);

/** @param {(id: string) => void} hear of each game that has changed, in any tab */
export function watchGames(hear) {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = ({ data }) => hear(data);
  return () => channel.close();
}

/** @param {unknown} cause */
export function storageError(cause) {
  const isFull = cause instanceof DOMException && cause.name === "QuotaExceededError";
  return new ApiError(507, { error: { code: "storage", message: isFull ? FULL : BROKEN } });
}

/** @type {typeof database.transact} */
const transact = (name, mode, work) =>
  database.transact(name, mode, work).catch((error) => Promise.reject(storageError(error)));

/**
 * @param {string} id
 * @returns {Promise<LocalGame | undefined>}
 */
export const findGame = (id) => transact("games", "readonly", (store) => store.get(id));

/** @returns {Promise<LocalGame[]>} every player's, the latest played first */
export async function allGames() {
  /** @type {LocalGame[]} */
  const games = await transact("games", "readonly", (store) => store.getAll());
  return games.sort((one, other) => playedAt(other) - playedAt(one));
}

/** @param {string} id a game's on the server */
export const findCopyOf = async (id) => (await allGames()).find(({ storedAs }) => storedAs === id);

/** @param {LocalGame} game */
export const playedAt = ({ kept }) => kept.times[kept.times.length - 1];

/** @param {LocalGame} game */
export const isWaiting = ({ revision, uploaded }) => uploaded < revision;

/** @param {LocalGame} game */
export const addGame = (game) => transact("games", "readwrite", (store) => store.add(game));

/**
 * Reads and writes in one transaction, so that no other tab comes between.
 * @param {string} id
 * @param {(game: LocalGame) => Partial<LocalGame> | null | undefined} change null deletes the game
 * @returns {Promise<boolean>} whether anything was changed
 */
export async function changeGame(id, change) {
  const isChanged = await transact("games", "readwrite", (store) => {
    const outcome = { result: false, failure: /** @type {unknown} */ (undefined) };
    const request = store.get(id);
    request.onsuccess = () => {
      try {
        const changed = request.result && change(request.result);
        if (changed === null) store.delete(id);
        else if (changed) store.put({ ...request.result, ...changed });
        outcome.result = changed !== undefined;
      } catch (error) {
        outcome.failure = error;
        store.transaction.abort();
      }
    };
    return outcome;
  });
  if (isChanged) changes.postMessage(id);
  return isChanged;
}

/** @returns {Promise<WinnableDeal[]>} */
export const allDeals = () => transact("deals", "readonly", (store) => store.getAll());

/** @param {WinnableDeal[]} deals */
export function replaceDeals(deals) {
  return transact("deals", "readwrite", (store) => {
    const cleared = store.clear();
    for (const deal of deals) store.add(deal);
    return cleared;
  });
}

/**
 * @param {(deal: WinnableDeal) => boolean} fits
 * @returns {Promise<WinnableDeal | undefined>}
 */
export function takeDeal(fits) {
  return transact("deals", "readwrite", (store) => {
    const outcome = { result: /** @type {WinnableDeal | undefined} */ (undefined) };
    const request = store.openCursor();
    request.onsuccess = () => {
      const cursor = request.result;
      if (!cursor || !fits(cursor.value)) return cursor?.continue();
      outcome.result = cursor.value;
      cursor.delete();
    };
    return outcome;
  });
}
