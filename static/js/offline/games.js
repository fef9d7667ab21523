// Dealing, finding and changing the games in this browser.

import { ApiError } from "../common/api.js";
import { _ } from "../common/messages.js";
import { loadOutbox } from "../table/outbox.js";
import { changeProfile, isOpenToMe, preferences, profile } from "./profile.js";
import { addGame, changeGame, findGame, isWaiting, takeDeal } from "./store.js";

/** @import { Game, Steps } from "../table/types.js" */
/** @import { Engine } from "./engine.js" */
/** @import { LocalGame, Wanted } from "./types.js" */

/**
 * The address names the options too, so that the service worker can pick the page by it.
 * @param {LocalGame} game
 */
export function addressOf({ id, kept }) {
  return `/offline/games/${id}/${`${kept.game} ${kept.options}`.trim().replaceAll(" ", ",")}`;
}

/** @param {Record<string, string>} options */
export const optionList = (options) => Object.entries(options).map((pair) => pair.join(":"));

/**
 * Of the page that deals a game here, with or without a network.
 * @param {{game: string, options?: Record<string, string>, seed?: string, winnable?: boolean, level?: string | null, level_if_ready?: string}} deal
 */
export function dealingAddress({ game, options = {}, seed, winnable, ...rest }) {
  const level = rest.level || rest.level_if_ready;
  const query = new URLSearchParams(optionList(options).map((pair) => ["option", pair]));
  for (const [name, value] of Object.entries({ seed, winnable, level })) {
    if (value) query.set(name, `${value}`);
  }
  return `/offline/play/${game}?${query}`;
}

/**
 * Not if moves are waiting for a later version of it, which only the server has.
 * @param {LocalGame} game
 */
export const isPlayable = (game) =>
  isOpenToMe(game) && (loadOutbox(game.storedAs)?.version ?? 0) <= game.shown.version;

/**
 * @param {Engine} engine
 * @param {Wanted} wanted
 * @returns {Promise<{dealt: LocalGame, address: string}>} the address says how well it fits
 */
export async function deal(engine, { game, options, seed = "", winnable, level, from_link }) {
  const variant = await engine.ask("variant", { game, options });
  const isGraded = !seed && Boolean(winnable || level);
  const found = isGraded ? await atHand(variant, level) : undefined;
  const grade = { level: found?.level, asked_level: seed ? null : level || null };
  const dealt = await start(engine, { ...variant, ...grade, from_link, seed: found?.seed ?? seed });
  const isShort = isGraded && (!found || (level && found.level !== level));
  const outcome = isShort ? (found ? "winnable" : "shuffle") : "as-wanted";
  return { dealt, address: `${addressOf(dealt)}?dealt=${outcome}` };
}

/**
 * @param {{game: string, options: string}} variant
 * @param {string | null | undefined} level
 */
async function atHand({ game, options }, level) {
  /** @param {import("./types.js").WinnableDeal} deal */
  const fits = (deal) => deal.game === game && deal.options === options;
  changeProfile({ dealsDueAt: 0 });
  const best = await takeDeal((deal) => fits(deal) && deal.level === level);
  return best ?? takeDeal(fits);
}

/**
 * @param {Engine} engine
 * @param {{game: string, options: string, seed: string, level?: string, asked_level: string | null, from_link?: boolean, autoplay?: string}} what
 */
export async function start(engine, what) {
  const autoplay = what.autoplay ?? preferences().autoplay ?? "safe";
  const { kept, game: shown } = await engine.ask("deal", { ...what, autoplay });
  const { id } = shown;
  const owner = profile().player?.keys[0] ?? null;
  /** @type {LocalGame} */
  const game = { id, kept, owner, revision: 1, uploaded: 0, storedAs: id, shown, engine: engine.url };
  await addGame(game);
  return game;
}

/**
 * @param {string} id
 * @returns {Promise<LocalGame | undefined>} nothing if its copy was cleared away
 */
export async function openGame(id) {
  const game = await findGame(id);
  if (!game || isOpenToMe(game)) return game;
  throw new ApiError(401, { error: { code: "signed_out", message: _("You were signed out.") } });
}

/**
 * Answers only once the change is stored. If another tab changed the game first, it starts again.
 * @param {Engine} engine
 * @param {string} id
 * @param {string} operation
 * @param {object} [given]
 * @returns {Promise<{game: Game, advice?: object}>}
 */
export async function change(engine, id, operation, given) {
  for (;;) {
    const { kept, revision } = (await openGame(id)) ?? {};
    // The server has it, and the next try goes there.
    if (revision === undefined) throw new ApiError(0, null);
    const answer = await engine.ask(operation, { kept, ...given });
    const seen = { shown: answer.game, steps: answer.steps, engine: engine.url };
    const next = { ...seen, kept: answer.kept, revision: revision + 1 };
    if (await changeGame(id, (now) => (now.revision === revision ? next : undefined))) return answer;
  }
}

/** @param {Game} game */
const stateOf = ({ version, last_move, piles }) => JSON.stringify([version, last_move, piles]);

/**
 * Stores a state that the server has given, if it is the copy's own or `entries` lead to it.
 * @param {Engine} engine
 * @param {string} id
 * @param {{game: Game, entries?: string[], steps?: Steps}} news after a move, with the log's end
 * @returns {Promise<boolean>} whether it was stored
 */
export function record(engine, id, { game, entries, steps }) {
  return changeGame(id, (now) => {
    const { shown, storedAs } = now;
    if (storedAs !== game.id || isWaiting(now)) return undefined;
    const hints = Array.from({ length: game.hints }, (_, n) => now.kept.hints[n] ?? shown.version);
    const kept = { ...now.kept, hints, autoplay: game.autoplay };
    const seen = { kept, shown: game, steps: steps ?? now.steps, engine: engine.url };
    if (!entries) return stateOf(shown) === stateOf(game) ? seen : undefined;
    // A move that amends the last one leaves the version as it was.
    if (![0, 1].includes(game.version - shown.version)) return undefined;
    kept.log = [...kept.log.slice(0, game.version + 1 - entries.length), ...entries];
    kept.times = kept.log.map((_, version) => now.kept.times[version] ?? Date.now());
    return { ...seen, revision: now.revision + 1, uploaded: now.revision + 1 };
  });
}
