// Takes the waiting moves to the server: one at a time, each with its version and again until it is
// answered, so that none is lost and none is made twice.

import { ApiError } from "../common/api.js";
import { _ } from "../common/messages.js";
import { isSameMove, isStep } from "./choices.js";
import { clearOutbox, loadOutbox, saveOutbox } from "./outbox.js";

/** @import { MoveQueue } from "./move-queue.js" */
/** @import { Transport } from "./transport.js" */
/** @import { Game, Move } from "./types.js" */

const RETRY_MS = { first: 400, longest: 5000 };

/**
 * A version's last move can be amended, so the version alone does not name a state.
 * @param {Game} game
 */
const stampOf = ({ moves, last_move: lastMove }) => `${moves} ${lastMove}`;

export class Session {
  isOffline = false;
  /** The waiting moves stay in the browser's storage, for after signing in. */
  isSignedOut = false;
  onChange = () => {};
  #isRunning = false;
  #isClosed = false;
  #isLoadingSteps = false;
  /** The game under which storage holds moves of this page. Those of another tab are left alone. */
  #storedAs = "";
  /** @type {Game | undefined} the latest state pushed while a move was under way */
  #pushed;
  /** Whether an earlier page's moves have yet to show. */
  #isResuming = false;
  #isStopped = false;
  #retryNow = () => {};
  /** @type {(() => void)[]} */
  #listeners = [];

  /**
   * @param {MoveQueue} queue
   * @param {Transport} transport
   */
  constructor(queue, transport) {
    this.queue = queue;
    this.transport = transport;
  }

  get isSaved() {
    return !this.queue.moves.length && !this.#isResuming;
  }

  /** What keeps the server out of reach, in words for the player; or nothing. */
  get obstacle() {
    if (this.isSignedOut) return _("You were signed out. Sign in to continue.");
    return this.isOffline ? _("That cannot be done offline.") : "";
  }

  /** Whether the screen is about to change in a way that cannot be shown ahead. */
  get isClosed() {
    return this.#isClosed || this.isSignedOut || this.#isResuming || this.queue.hasUnshown;
  }

  /**
   * For what cannot wait for the connection.
   * @returns {Promise<void>} once the server has every move; fails as soon as it is out of reach
   */
  async saved() {
    while (!this.isSaved && !this.obstacle) {
      await new Promise((resolve) => this.#listeners.push(() => resolve(undefined)));
    }
    if (this.obstacle) throw new ApiError(0, { error: { message: this.obstacle } });
  }

  /** Shows and sends what an earlier page left waiting. */
  async resume() {
    if (!loadOutbox(this.queue.game.id)) return;
    this.#isResuming = true;
    await this.#patiently(() => this.#takeUp());
    // It was refused: another page may just have sent some of them.
    if (!this.#storedAs && !this.isSignedOut) await this.#patiently(() => this.#takeUp());
    this.#isResuming = false;
    this.#changed();
  }

  /** Leaves the waiting moves in storage, for another page. */
  stop() {
    this.#isStopped = true;
  }

  async #takeUp() {
    const { queue, transport } = this;
    const outbox = loadOutbox(queue.game.id);
    if (!outbox) return;
    const { version, stamp, queue: moves } = outbox;
    const isAmended = stamp !== undefined && stamp !== stampOf(queue.game);
    if (version > queue.game.version || (version === queue.game.version && isAmended)) {
      // This page may have been made before the earlier one got its last answers.
      queue.adopt(await transport.read());
    }
    const [first, ...rest] = moves;
    const answered = version + (first.replaces ? 0 : 1);
    const { game } = queue;
    if (game.version === answered && isSameMove(first.move ?? "", game.last_move)) {
      const mayHaveAutoplay = game.autoplay !== "off" && !first.gesture && !isStep(first.move);
      if (rest.length && mayHaveAutoplay) {
        queue.adopt(await transport.move(first.move, answered - 1, { hold: true }));
      }
      queue.restore(rest);
    } else if (game.version === version) queue.restore(moves);
    else if (game.status === "playing") {
      queue.sendBack({
        message: _("This game went on elsewhere, so the moves left here were not made."),
      });
    }
    this.#storedAs = game.id;
  }

  /** @param {Move} move */
  play(move) {
    this.queue.add(move);
    this.#changed();
  }

  /**
   * Ends the game: as a win if it is sure of one. It is asked once and never kept for later.
   * @param {boolean} mayResign
   */
  async end(mayResign) {
    await this.saved();
    const { status, can_finish: canFinish, version } = this.queue.game;
    if (status !== "playing" || !(canFinish || mayResign)) return;
    await this.ask(canFinish ? "finish" : "resign", version);
  }

  /**
   * Makes a move that cannot be shown ahead, and takes no other meanwhile. All must be saved.
   * @param {string} move
   * @param {number} version
   */
  async ask(move, version) {
    this.#isClosed = true;
    try {
      this.receive(await this.transport.move(move, version));
    } finally {
      this.#isClosed = false;
    }
  }

  /** @param {Game} game a state that came by another way than as the answer to a move */
  receive(game) {
    const { queue } = this;
    if (queue.moves[0]?.sent) this.#pushed = game;
    else if (game.version === queue.game.version && stampOf(game) !== stampOf(queue.game)) {
      // Which of the two is the later one, only the server can tell.
      void this.#run(true);
    } else if (game.version >= queue.game.version) {
      queue.adopt(game);
      this.#changed();
    }
    this.#retryNow();
  }

  /** Finds out whether the server is in reach, when there is reason to think that has changed. */
  probe() {
    this.#retryNow();
    void this.#run(true);
  }

  /** Fetches the positions that undo and redo lead to. */
  async loadSteps() {
    if (this.#isLoadingSteps || !this.isSaved) return;
    this.#isLoadingSteps = true;
    try {
      this.queue.learn(await this.transport.steps());
      this.onChange();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.probe();
    }
    this.#isLoadingSteps = false;
  }

  #changed() {
    const { game, moves } = this.queue;
    if (this.#isStopped) return;
    // A game's id changes when it splits into a branch.
    const storeAs = moves.length ? game.id : "";
    const outbox = { version: game.version, stamp: stampOf(game), queue: moves };
    if (storeAs) saveOutbox(storeAs, outbox);
    if (this.#storedAs && this.#storedAs !== storeAs) clearOutbox(this.#storedAs);
    this.#storedAs = storeAs;
    if (moves.length) void this.#run(false);
    for (const listener of this.#listeners.splice(0)) listener();
    this.onChange();
  }

  /** @param {boolean} isProbe */
  async #run(isProbe) {
    if (this.#isRunning || this.#isResuming || this.isSignedOut) return;
    this.#isRunning = true;
    // Drawing the move comes first; on a slow phone, starting a request takes as long again.
    if (!document.hidden) await new Promise((resolve) => setTimeout(resolve));
    do {
      await this.#patiently(() => this.#send(isProbe));
      isProbe = false;
      const pushed = this.#pushed;
      this.#pushed = undefined;
      if (pushed && pushed.version > this.queue.game.version) this.queue.adopt(pushed);
      this.#changed();
    } while (!this.isSaved && !this.isSignedOut && !this.#isStopped);
    this.#isRunning = false;
  }

  /** @param {boolean} isProbe */
  async #send(isProbe) {
    const { queue, transport } = this;
    // A move that is sent in vain may have arrived all the same, and Undo can no longer remove it.
    const inDoubt = isProbe || this.isOffline || !transport.seemsOnline;
    if (inDoubt && !queue.moves[0]?.sent) {
      const game = await transport.read();
      if (game.version >= queue.game.version) queue.adopt(game);
    }
    const [first] = queue.moves;
    if (!first || this.#isStopped) return;
    first.sent = true;
    // The later moves were made without the autoplay that would follow this one.
    if (queue.moves.length > 1) first.hold = true;
    const { move, hold, replaces } = first;
    const version = queue.game.version - (replaces ? 1 : 0);
    const game = await transport.move(move, version, { hold, replaces });
    if (!queue.isOvertakenBy(game)) return queue.confirm(game);
    // Sent again and held, it loses its autoplay.
    first.hold = true;
    await this.#send(false);
  }

  /** @param {() => Promise<void>} attempt is repeated until the server answers it */
  async #patiently(attempt) {
    for (let pause = RETRY_MS.first; ; pause = Math.min(2 * pause, RETRY_MS.longest)) {
      try {
        await attempt();
        break;
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        if (!error.passing) {
          this.#refused(error);
          break;
        }
        this.isOffline = true;
        for (const listener of this.#listeners.splice(0)) listener();
        this.onChange();
        await new Promise((resolve) => {
          this.#retryNow = () => resolve(undefined);
          setTimeout(resolve, Math.max(pause, 1000 * (error.retryAfter || 0)));
        });
      }
    }
    this.isOffline = false;
  }

  /** @param {ApiError} error */
  #refused({ code, body, message }) {
    const { queue } = this;
    if (code === "signed_out") this.isSignedOut = true;
    else if (body.game && body.game.version !== queue.game.version) queue.adopt(body.game);
    else if (body.game || code === "illegal_move") queue.refuse({ message });
    else queue.sendBack({ message });
  }
}
