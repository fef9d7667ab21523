// Saving the player's settings. A change that finds no connection is kept, and sent again.

import { api, ApiError } from "./api.js";
import { _, sentences } from "./messages.js";
import { inChosenFaces } from "./sprite.js";
import { recall, remember } from "./storage.js";

/** @typedef {Record<string, unknown>} Changes */

const KEY = "patience:unsent-settings";
// The game at whose table autoplay was changed.
const GAME_KEY = `${KEY}-game`;
const RETRY_MS = 3000;
const ANSWER_MS = 10_000;

/** @returns {Changes} */
export const unsentSettings = () => recall(KEY) ?? {};

/**
 * Two calls at once from a browser with no player would make two guests, and it would lose one.
 * @template T
 * @param {() => Promise<T>} call
 * @returns {Promise<T>}
 */
export async function oneGuestAtATime(call) {
  if (!navigator.locks) return call();
  try {
    return await navigator.locks.request("patience-guest", { signal: AbortSignal.timeout(RETRY_MS) }, call);
  } catch (error) {
    // Storage is switched off, or a sleeping tab has the lock.
    if (error instanceof DOMException) return call();
    throw error;
  }
}

/**
 * @param {string} path
 * @param {Changes} changes
 */
const patch = (path, changes) =>
  api("PATCH", path, changes, { keepalive: true, signal: AbortSignal.timeout(ANSWER_MS) });

/** @param {unknown} error */
function throwIfPassing(error) {
  if (!(error instanceof ApiError) || error.passing) throw error;
}

export class SettingsOutbox {
  /** @type {Changes} this page's, should storage be switched off */
  #own = {};
  /** @type {{id: string} | undefined} */
  #game;
  #isSending = false;
  #retry = 0;

  /**
   * @param {(problem: string) => void} report hears of each attempt: "" if it was saved
   * @param {(id: string, autoplay: string) => Promise<unknown>} setAutoplay of one game
   */
  constructor(report, setAutoplay = (id, autoplay) => patch(`/api/games/${id}`, { autoplay })) {
    this.report = report;
    this.setAutoplay = setAutoplay;
    addEventListener("online", () => void this.send());
  }

  /** @returns {Changes} with what other pages could not send */
  get unsent() {
    return { ...this.#own, ...unsentSettings() };
  }

  /**
   * @param {Changes} changes
   * @param {string} [gameId] of the table where they were made
   */
  add(changes, gameId) {
    this.#own = { ...this.unsent, ...changes };
    remember(KEY, this.#own);
    if (gameId && changes.autoplay) remember(GAME_KEY, (this.#game = { id: gameId }));
    dispatchEvent(new CustomEvent("settings", { detail: changes }));
    void this.send();
  }

  /** One request at a time: the last choice is kept, and two changes never make two guests. */
  async send() {
    const changes = this.unsent;
    if (this.#isSending || !Object.keys(changes).length) return;
    this.#isSending = true;
    clearTimeout(this.#retry);
    let problem = "";
    try {
      const game = recall(GAME_KEY) ?? this.#game;
      // The setting stands even if the game is gone.
      if (game && changes.autoplay) {
        await this.setAutoplay(game.id, `${changes.autoplay}`).catch(throwIfPassing);
      }
      await oneGuestAtATime(() => patch("/api/settings", changes));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.passing) {
        this.#retry = setTimeout(() => void this.send(), RETRY_MS);
        return this.report(_("Not saved yet. It will be, once the connection is back."));
      }
      problem = sentences(_("Not saved."), error.message);
    } finally {
      this.#isSending = false;
    }
    const later = Object.entries(this.unsent).filter(([name, value]) => value !== changes[name]);
    this.#own = Object.fromEntries(later);
    remember(KEY, later.length ? this.#own : undefined);
    if (!this.#own.autoplay) remember(GAME_KEY, (this.#game = undefined));
    this.report(problem);
    await this.send();
  }
}

/** @param {Changes} settings of which the page shows those that change its look */
export function showLook(settings) {
  const root = document.documentElement;
  for (const [name, value] of Object.entries(settings)) {
    const attribute = `data-${name.replace("_", "-")}`;
    if (root.hasAttribute(attribute)) root.setAttribute(attribute, String(value));
  }
  // A board repaints its own cards.
  for (const card of document.querySelectorAll("use[href*='.svg#']:not(.board *)")) {
    card.setAttribute("href", inChosenFaces(card.getAttribute("href") ?? ""));
  }
}

/**
 * @param {HTMLInputElement} input of a form of settings
 * @returns {Changes} what choosing it stores
 */
export function changeBy({ name, type, checked, value }) {
  if (name === "tap") return { one_tap: value !== "select", always_obvious: value === "obvious" };
  return { [name]: type === "checkbox" ? checked : value };
}

/**
 * Makes a form's controls show these settings.
 * @param {ParentNode} form
 * @param {Changes} settings
 */
export function fillIn(form, settings) {
  const shown = { ...settings };
  if (settings.always_obvious) shown.tap = "obvious";
  else if ("one_tap" in settings) shown.tap = settings.one_tap ? "only" : "select";
  for (const input of form.querySelectorAll("input")) {
    if (!(input.name in shown)) continue;
    const value = shown[input.name];
    input.checked = input.type === "checkbox" ? value === true : value === input.value;
  }
}
