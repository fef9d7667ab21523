// How the table's requests reach the rules: every request about its own game goes through here.
// A call that fails throws an ApiError.

import { api, ApiError } from "../common/api.js";
import { showingWait } from "../common/queue.js";
import { follow } from "../common/stream.js";

/** @import { Game, Steps } from "./types.js" */
/** @typedef {(text: string) => void} ShowWait */
/** @typedef {"hint" | "verdict" | "way"} Question */

const ANSWER_MS = 10_000;
const SOLVER_MS = 120_000;

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
const promptly = (method, path, body) =>
  api(method, path, body, { keepalive: method !== "GET", signal: AbortSignal.timeout(ANSWER_MS) });

/**
 * @param {string} path
 * @param {object} [body]
 */
const askSolver = (path, body) =>
  api("POST", path, body, { signal: AbortSignal.timeout(SOLVER_MS) });

/**
 * @param {{game: string, options: Record<string, string>, winnable?: boolean, level?: string}} wanted
 * @param {ShowWait} showWait
 * @returns {Promise<Game>}
 */
export function deal(wanted, showWait) {
  if (!wanted.winnable && !wanted.level) return promptly("POST", "/api/games", wanted);
  return showingWait(askSolver("/api/games", wanted), "deals", showWait);
}

/** The requests about one game. */
export class Transport {
  #collection;

  /** @param {string} id */
  constructor(id, collection = "/api/games") {
    this.id = id;
    this.#collection = collection;
  }

  get #path() {
    return `${this.#collection}/${this.id}`;
  }

  /** Whether the server has every move that has been answered. */
  get isStoredRemotely() {
    return true;
  }

  /** Only a guess: a server on this very device is in reach without a network. */
  get seemsOnline() {
    return navigator.onLine;
  }

  read() {
    return this.#game(promptly("GET", this.#path));
  }

  /**
   * Sending the latest move again makes it once.
   * @param {string} move
   * @param {number} version
   * @param {{hold?: boolean, replaces?: string}} [more]
   */
  move(move, version, more) {
    return this.#game(promptly("POST", `${this.#path}/moves`, { move, version, ...more }));
  }

  /** @param {string} autoplay */
  setAutoplay(autoplay) {
    return this.#game(promptly("PATCH", this.#path, { autoplay }));
  }

  /** @returns {Promise<Steps>} */
  steps() {
    return promptly("GET", `${this.#path}/steps`);
  }

  /**
   * @param {{card: string} | {move: string}} about
   * @returns {Promise<{version: number, reason: string | null}>}
   */
  explain(about) {
    return promptly("GET", `${this.#path}/explanation?${new URLSearchParams(about)}`);
  }

  /**
   * @param {Question} question
   * @param {ShowWait} showWait
   */
  ask(question, showWait) {
    const queue = question === "hint" ? "hints" : "verdicts";
    return showingWait(askSolver(`${this.#path}/${question}`), queue, showWait);
  }

  /**
   * Deals the game that follows this one.
   * @param {Parameters<typeof deal>[0]} wanted
   * @param {ShowWait} showWait
   */
  deal(wanted, showWait) {
    return deal(wanted, showWait);
  }

  /** @param {Game} game one that `deal` or `restart` has given */
  addressOf({ id }) {
    return `/games/${id}`;
  }

  /** @returns {Promise<Game>} */
  restart() {
    return promptly("POST", `${this.#path}/restart`, {});
  }

  /** @returns {Promise<{id: string}>} */
  challenge() {
    return promptly("POST", `${this.#path}/challenge`);
  }

  /**
   * @param {(game: Game) => void} receive
   * @param {() => void} onRefused
   * @returns {() => void} stops following
   */
  follow(receive, onRefused) {
    return follow(`${this.#path}/events`, receive, onRefused);
  }

  /**
   * @param {Promise<any>} answer
   * @returns {Promise<Game>}
   */
  async #game(answer) {
    const game = await answer;
    // Some Wi-Fi sign-in pages answer in JSON.
    if (game?.id !== this.id) throw new ApiError(0, null);
    return game;
  }
}
