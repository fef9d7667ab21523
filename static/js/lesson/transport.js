// The table's transport for a lesson. The server keeps no try, so each request has all its moves.

import { api } from "../common/api.js";
import { clearOutbox } from "../table/outbox.js";
import { Transport } from "../table/transport.js";

const ANSWER_MS = 10_000;

export class LessonTransport extends Transport {
  /** @type {string[]} those that the server has accepted */
  #moves = [];
  #path = `/api${location.pathname}`;

  /** @param {string} id */
  constructor(id) {
    super(id);
    // Each visit starts the position afresh.
    clearOutbox(id);
  }

  read() {
    return this.#play(this.#moves);
  }

  /** @type {Transport["move"]} */
  move(move, version) {
    return this.#play([...this.#moves.slice(0, version), move]);
  }

  /** A lesson has none. */
  setAutoplay() {
    return this.read();
  }

  /** @type {Transport["explain"]} */
  explain(about) {
    const moves = this.#moves.map((move) => ["moves", move]);
    const query = new URLSearchParams([...moves, ...Object.entries(about)]);
    return api("GET", `${this.#path}/explanation?${query}`);
  }

  /** For a try that is over already. */
  answer() {
    return this.#send(["resign"]);
  }

  /** @param {string[]} moves */
  async #play(moves) {
    const game = await this.#send(moves);
    this.#moves = moves;
    return game;
  }

  /** @param {string[]} moves */
  #send(moves) {
    return api("POST", this.#path, { moves }, { signal: AbortSignal.timeout(ANSWER_MS) });
  }
}
