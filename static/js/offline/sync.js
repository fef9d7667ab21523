// Brings this browser and the server up to date with each other: who is playing, their games, and
// the winnable deals at hand. Any step may be cut off and done again.

import { ApiError } from "../common/api.js";
import { clearOutbox, loadOutbox, saveOutbox } from "../table/outbox.js";
import { changeProfile, forgetProfile, isMine, profile } from "./profile.js";
import { ANSWER_MS, call, checkIn, loseServer } from "./server.js";
import {
  addGame,
  allDeals,
  allGames,
  changeGame,
  findGame,
  isWaiting,
  playedAt,
  replaceDeals,
} from "./store.js";

/** @import { Game, Steps } from "../table/types.js" */
/** @import { Kept, LocalGame } from "./types.js" */

const DAY_MS = 24 * 3600_000;
const DEALS_MS = { whenShort: 60_000, whenFull: 600_000 };
const RETRY_MS = { first: 1000, longest: 15_000 };
// Games that the server has, kept so that they can go on without it.
const MOST_COPIES = 30;

let latest = Promise.resolve();
/** Whether that one has yet to begin. */
let isQueued = false;
let pause = RETRY_MS.first;
let retry = 0;

/** Hears `reached`; then `synced`, with the time of the latest upload. */
export const syncs = new EventTarget();

/**
 * What fails is tried again while the page is in view. Tabs take no lock: one that Back has put to
 * sleep could keep it, and the server takes each game once however many send it.
 */
export function sync() {
  if (isQueued) return latest;
  isQueued = true;
  return (latest = latest.catch(() => {}).then(async () => {
    isQueued = false;
    clearTimeout(retry);
    const isDone = await exchange().catch((error) => {
      if (!(error instanceof ApiError)) throw error;
      if (error.passing && error.code !== "storage") loseServer();
      return false;
    });
    if (!isDone) retry = setTimeout(() => document.hidden || sync(), pause);
    pause = isDone ? RETRY_MS.first : Math.min(2 * pause, RETRY_MS.longest);
  }));
}

/** @returns {Promise<boolean>} false if a game should be tried again */
async function exchange() {
  const before = await allGames();
  const copies = before.filter((game) => !isWaiting(game) && isOpen(game)).slice(0, MOST_COPIES);
  const { engine, player, versions } = await checkIn(false, copies.map(({ storedAs }) => storedAs));
  syncs.dispatchEvent(new Event("reached"));
  let isDone = true;
  // Oldest first, as they were played.
  for (const game of before.filter(isMine).reverse()) {
    const version = copies.includes(game) ? (versions[game.storedAs] ?? -1) : game.shown.version;
    // A server that was restored from a backup may lack what it once had.
    const mustSend = isWaiting(game) || version < game.shown.version;
    if (mustSend && game.refusal?.engine !== `${engine}`) {
      isDone = (await upload(game, `${engine}`)) && isDone;
    } else if (version > game.shown.version) {
      const refusal = await refreshCopy(game, `${engine}`).catch(unlessUnreachable);
      isDone &&= !refusal;
    }
  }
  const left = await clearOut();
  const { uploadedAt = 0 } = profile();
  if (!profile().isOn && !left.length) forgetProfile();
  else if (player && profile().isOn) void fetchDeals(left);
  syncs.dispatchEvent(new CustomEvent("synced", { detail: uploadedAt }));
  return isDone;
}

/** @param {LocalGame} game */
const isOpen = ({ shown }) => shown.status === "playing";

/**
 * One game that is refused must not hold up the rest.
 * @param {unknown} error
 */
function unlessUnreachable(error) {
  if (error instanceof ApiError && error.status) return error;
  throw error;
}

/**
 * @param {string} id
 * @param {number} [milliseconds]
 */
const download = (id, milliseconds) => call("GET", `/games/${id}`, undefined, "ahead", milliseconds);

/**
 * @param {LocalGame} game one that has gone on at the server, and not here
 * @param {string} engine the server's
 */
export const refreshCopy = async (game, engine) =>
  takeAnswer(game, await download(game.storedAs), engine);

/**
 * @param {LocalGame} game
 * @param {string} engine the server's
 * @returns {Promise<boolean>} false if it should be tried again
 */
async function upload(game, engine) {
  const body = { ...game.kept, continues: game.storedAs, owner: game.owner, sent_at: Date.now() };
  const answer = await call("POST", "/games", body, "ahead").catch(unlessUnreachable);
  if (answer instanceof ApiError) {
    const { status, code, message } = answer;
    // Only another release may take it.
    const isFinal = [413, 422].includes(status) || code === "unknown_rules";
    if (isFinal) await changeGame(game.id, () => ({ refusal: { message, engine } }));
    return isFinal;
  }
  await takeAnswer(game, answer, engine);
  changeProfile({ uploadedAt: Date.now() });
  return true;
}

/**
 * @param {LocalGame} game as it was when the server was asked
 * @param {{game: Game, ahead: Partial<Kept> | null, steps?: Steps}} answer with the server's log,
 *   if the game has gone on there
 * @param {string} engine the server's
 */
async function takeAnswer({ id, kept, revision, storedAs }, { game: shown, ahead, steps }, engine) {
  const isTaken = await changeGame(id, (now) => {
    if (now.uploaded > revision) return undefined;
    const stored = { storedAs: shown.id, uploaded: revision, refusal: undefined };
    if (!ahead || now.revision !== revision) return stored;
    const caughtUp = { kept: { ...kept, ...ahead }, shown, steps, engine };
    return { ...stored, ...caughtUp, revision: revision + 1, uploaded: revision + 1 };
  });
  // It has split, and the moves that wait belong to this browser's branch.
  const outbox = isTaken && shown.id !== storedAs && loadOutbox(storedAs);
  if (!outbox) return;
  saveOutbox(shown.id, outbox);
  clearOutbox(storedAs);
}

/**
 * Makes a copy of a game that was dealt elsewhere. The server gives none whose deal is secret.
 * @param {string} storedAs
 * @param {string} engine the server's
 */
export async function copyGame(storedAs, engine) {
  const { player } = profile();
  if (!player) return;
  const { game: shown, ahead, steps } = await download(storedAs, ANSWER_MS.move);
  const nonce = crypto.randomUUID().replaceAll("-", "");
  // The id is taken by this browser's branch of the game, or by a copy that another tab has made.
  const other = await findGame(storedAs);
  if (other?.storedAs === storedAs) return;
  const id = other ? nonce : storedAs;
  const kept = { ...ahead, nonce, continues: storedAs };
  const [owner] = player.keys;
  await addGame({ id, kept, owner, revision: 1, uploaded: 1, storedAs, shown, steps, engine });
}

/** Drops copies of what the server has. A finished one stays a day, as its table may be open. */
async function clearOut() {
  const { isOn, deletedKeys = [] } = profile();
  for (const { id, owner } of await allGames()) {
    if (owner && deletedKeys.includes(owner)) await changeGame(id, () => null);
  }
  const copies = (await allGames()).filter((game) => !isWaiting(game));
  const wanted = [
    ...copies.filter(isOpen).slice(0, MOST_COPIES),
    ...copies.filter((game) => !isOpen(game) && Date.now() - playedAt(game) < DAY_MS),
  ];
  for (const { id } of copies.filter((game) => !isOn || !wanted.includes(game))) {
    await changeGame(id, (now) => (isWaiting(now) ? undefined : null));
  }
  return allGames();
}

/** @param {LocalGame[]} games */
async function fetchDeals(games) {
  if (Date.now() < (profile().dealsDueAt ?? 0)) return;
  changeProfile({ dealsDueAt: Date.now() + DEALS_MS.whenShort });
  try {
    const held = (await allDeals()).map(({ seed }) => seed);
    /** @type {{deals: import("./types.js").WinnableDeal[], complete: boolean}} */
    const { deals, complete } = await call("POST", "/deals", { held }, "deals");
    await replaceDeals(deals.filter(({ seed }) => !games.some(({ kept }) => kept.seed === seed)));
    if (complete) changeProfile({ dealsDueAt: Date.now() + DEALS_MS.whenFull });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
  }
}
