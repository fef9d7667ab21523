// Lines that leave the game: a win, or moves that are tried out. The server stores none of them.

import { api, ApiError } from "../common/api.js";
import { showText } from "../common/card-symbols.js";
import { _ } from "../common/messages.js";
import { find } from "../site/dom.js";
import { isSameMove } from "../table/choices.js";
import { steadyTimeline, wholeFrames } from "./timeline.js";

/** @import { Playback } from "./playback.js" */
/** @import { Frame, FrameChange } from "./timeline.js" */

/**
 * Whether a position can be won, and if so how: `win` has that position and then the moves.
 * @typedef {{verdict: string, win: Frame[]}} Outlook
 */

// Positions that are only passed through are not worth the solver's time.
const SETTLE_MS = 200;
/** @type {Record<string, string>} */
const VERDICTS = {
  asking: _("Can this be won? Looking…"),
  winnable: _("This can still be won."),
  won: _("This line wins."),
  unwinnable: _("This cannot be won."),
  unknown: _("Too hard to tell."),
};

const part = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);

export class SideLines {
  #playback;
  #path;
  #game;
  /** The version at which the line on show leaves the game. */
  #version = 0;
  /** @type {WeakMap<Frame, Outlook>} */
  #outlooks = new WeakMap();
  #asking = new AbortController();

  /**
   * @param {Playback} playback with the game loaded
   * @param {string} gameId
   */
  constructor(playback, gameId) {
    this.#playback = playback;
    this.#path = `/api/games/${gameId}/variation`;
    this.#game = playback.timeline;
    playback.addEventListener("change", () => this.#follow());
    part("show-way").addEventListener("click", () => this.playWin());
    part("show-game").addEventListener("click", () => {
      playback.load(this.#game, this.#version);
      part("play").focus({ preventScroll: true });
    });
  }

  get isGame() {
    return this.#playback.timeline === this.#game;
  }

  get #frame() {
    return this.#playback.moment.frames[0];
  }

  /**
   * Notes what is known of a position.
   * @param {Frame} frame
   * @param {string} verdict
   * @param {FrameChange[]} [changes] of a win from there
   */
  learn(frame, verdict, changes = []) {
    const onward = wholeFrames(changes).slice(1);
    const win = [frame, ...onward.map((next) => ({ ...next, moves: frame.moves + next.moves }))];
    win.forEach((each, index) => this.#outlooks.set(each, { verdict, win: win.slice(index) }));
  }

  /** From the position on show. */
  playWin() {
    const [, ...onward] = this.#outlooks.get(this.#frame)?.win ?? [];
    this.#branch(onward, 0);
    this.#playback.toggle();
    part("show-game").focus({ preventScroll: true });
  }

  /**
   * Makes a move in the position on show.
   * @param {string} move
   */
  async play(move) {
    const from = this.#frame;
    const { verdict, win: [, next] = [] } = this.#outlooks.get(from) ?? {};
    if (next && isSameMove(move, next.move.split(" ")[0])) return this.#branch([next], 1);
    const answer = await api("POST", this.#path, this.#idea(move));
    if (this.#frame !== from) return;
    const [, frame] = wholeFrames([from, { ...answer, moves: from.moves + answer.move.split(" ").length }]);
    if (verdict === "unwinnable") this.learn(frame, verdict);
    this.#branch([frame], 1);
  }

  /** Up to the position on show. In the game itself, a side line would start there. */
  #soFar() {
    const { timeline, index } = this.#playback;
    if (!this.isGame) return timeline.slice(0, index + 1).map(({ frames }) => frames[0]);
    const start = { ...this.#frame, move: "side-line" };
    const outlook = this.#outlooks.get(this.#frame);
    if (outlook) this.#outlooks.set(start, outlook);
    this.#version = index;
    return [start];
  }

  /** @param {string[]} more */
  #idea(...more) {
    const words = this.#soFar().slice(1).flatMap(({ move }) => move.replaceAll("*", "").split(" "));
    return { version: this.#version, moves: [...words, ...more] };
  }

  /**
   * @param {Frame[]} onward they take the place of whatever came after the position on show
   * @param {number} steps how far to go along them
   */
  #branch(onward, steps) {
    const frames = this.#soFar();
    const origin = this.#game[this.#version].frames[0];
    const line = [...frames, ...onward].map((frame) => Object.assign(frame, { origin }));
    this.#playback.load(steadyTimeline(line), frames.length - 1 + steps, steps > 0);
  }

  #follow() {
    const frame = this.#frame;
    const { verdict = "asking", win = [] } = this.#outlooks.get(frame) ?? {};
    this.#asking.abort();
    document.body.classList.toggle("on-side-line", !this.isGame);
    part("side-line").hidden = this.isGame;
    if (this.isGame) return;
    const { timeline } = this.#playback;
    part("show-way").hidden = win.length < 2 || timeline.at(-1)?.frames[0] === win.at(-1);
    // The end of a win is the one position that needs no move.
    this.#say(verdict === "winnable" && win.length === 1 ? "won" : verdict);
    if (verdict === "asking") void this.#ask(frame);
  }

  /** @param {Frame} frame the one on show */
  async #ask(frame) {
    const { signal } = (this.#asking = new AbortController());
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    if (signal.aborted) return;
    try {
      const { verdict, frames } = await api("POST", `${this.#path}/verdict`, this.#idea(), { signal });
      this.learn(frame, verdict, frames);
      if (!signal.aborted) this.#follow();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!signal.aborted) this.#say("unknown", error.message);
    }
  }

  /**
   * @param {string} verdict
   * @param {string} [text]
   */
  #say(verdict, text = VERDICTS[verdict]) {
    const line = part("side-verdict");
    line.dataset.outlook = verdict;
    showText(line, text);
  }
}
