// The game as the server has it, and the queue of input on its way there: one move at a time,
// each sent with its version until it is answered, so that none is lost and none is made twice.

import { api, ApiError } from "../common/api.js";
import { loadOutbox, saveOutbox } from "./outbox.js";

/** @import { Forecast } from "./forecast.js" */
/** @import { Interpreter } from "./interpreter.js" */
/** @import { Pending } from "./outbox.js" */
/** @import { Game, Gesture } from "./types.js" */

const ANSWER_MS = 10_000;
const RETRY_MS = { first: 400, longest: 5000 };

export class Session {
  /** @type {Pending[]} */
  queue = [];
  isOffline = false;
  onChange = () => {};
  /** @type {(message: string) => void} */
  onRefusal = () => {};
  #isSending = false;
  /** @type {Game | undefined} the latest state pushed while a move was under way */
  #pushed;
  #retryNow = () => {};
  /** @type {(() => void)[]} */
  #waiting = [];

  /**
   * @param {Game} game
   * @param {Interpreter} interpreter
   * @param {Forecast} forecast
   */
  constructor(game, interpreter, forecast) {
    this.game = game;
    this.interpreter = interpreter;
    this.forecast = forecast;
    forecast.learn(game);
    addEventListener("online", () => this.#retryNow());
  }

  /** The position to draw: the server's, with the waiting moves laid over it. */
  get view() {
    return this.forecast.after(this.game, this.queue);
  }

  get isSettled() {
    return !this.queue.length;
  }

  /** @returns {Promise<void>} once the server has every move */
  settled() {
    return new Promise((resolve) => (this.isSettled ? resolve() : this.#waiting.push(resolve)));
  }

  /** Sends what an earlier page left unsent. */
  resume() {
    const outbox = loadOutbox(this.game.id);
    if (!outbox) return;
    const { version, last_move: lastMove } = this.game;
    const [first, ...rest] = outbox.queue;
    const firstArrived = outbox.version === version - 1 && first.move === lastMove;
    const unsent = outbox.version === version ? outbox.queue : firstArrived ? rest : [];
    if (outbox.version !== version && !firstArrived) {
      this.onRefusal("This game went on elsewhere, so moves left unsent here were not made.");
    }
    this.queue = unsent.map((pending) => ({ ...pending, restored: true }));
    this.#advance();
  }

  /** @param {Gesture} gesture */
  enter(gesture) {
    this.queue.push({ gesture });
    this.#advance();
  }

  /** @param {Game} game a state that came by another way than as the answer to a move */
  receive(game) {
    if (this.#isSending) {
      this.#pushed = game;
      this.#retryNow();
    } else if (game.version >= this.game.version) {
      this.#adopt(game);
      this.onChange();
    }
  }

  /** @param {Game} game */
  #adopt(game) {
    if (game.version !== this.game.version) {
      this.forecast.learn(game);
      this.interpreter.selected = undefined;
    }
    this.game = game;
  }

  #advance() {
    while (!this.#isSending && this.queue.length) {
      const next = this.queue[0];
      next.move ??= this.interpreter.read(next.gesture, this.game);
      if (next.move) void this.#send(next.move);
      else this.queue.shift();
    }
    saveOutbox(this.game.id, { version: this.game.version, queue: this.queue });
    if (this.isSettled) {
      if (this.#pushed && this.#pushed.version > this.game.version) this.#adopt(this.#pushed);
      this.#pushed = undefined;
      for (const resolve of this.#waiting.splice(0)) resolve();
    }
    this.onChange();
  }

  /** @param {string} move */
  async #send(move) {
    this.#isSending = true;
    // Drawing the move comes first; on a slow phone, starting a request takes as long again.
    if (!document.hidden) await new Promise((resolve) => setTimeout(resolve));
    try {
      const game = await this.#deliver(move);
      this.forecast.learn(game, this.game);
      this.game = game;
      this.queue.shift();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#refused(error);
    }
    this.#isSending = this.isOffline = false;
    this.#advance();
  }

  /** @param {ApiError} error */
  #refused(error) {
    const present = error.body?.game;
    if (error.status === 422) {
      const [, next] = this.queue;
      // An undo right behind a refused move was meant for that move, not for the one before.
      const isUndone = next?.gesture.kind === "command" && next.gesture.move === "undo";
      this.queue.splice(0, isUndone ? 2 : 1);
    } else {
      // The rest was meant for a position that will not come about.
      this.queue = [];
    }
    if (!present) return this.onRefusal(error.message);
    this.#adopt(present);
    if (present.status === "playing")
      this.onRefusal("The table has caught up with another device.");
  }

  /**
   * @param {string} move
   * @returns {Promise<Game>}
   */
  async #deliver(move) {
    const { id, version } = this.game;
    for (let pause = RETRY_MS.first; ; pause = Math.min(2 * pause, RETRY_MS.longest)) {
      try {
        const init = { keepalive: true, signal: AbortSignal.timeout(ANSWER_MS) };
        return await api("POST", `/api/games/${id}/moves`, { move, version }, init);
      } catch (error) {
        if (!(error instanceof ApiError && error.passing)) throw error;
        this.isOffline = true;
        this.onChange();
        await new Promise((resolve) => {
          this.#retryNow = () => resolve(undefined);
          setTimeout(resolve, Math.max(pause, 1000 * (error.retryAfter || 0)));
        });
      }
    }
  }
}
