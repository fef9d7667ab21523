// The table's transport for a puzzle.

import { api } from "../common/api.js";
import { Transport } from "../table/transport.js";

export const GUIDED = "#guided";

export class PuzzleTransport extends Transport {
  /** Whoever has watched the answer still has it before them when they try again. */
  guidesNextTry = false;

  /** @param {string} id */
  constructor(id) {
    super(id, "/api/puzzles");
  }

  /**
   * A move is judged at once, with its autoplay, so none is held back or replaced.
   * @type {Transport["move"]}
   */
  move(move, version) {
    return super.move(move, version);
  }

  /** A puzzle's is the same for everybody. */
  setAutoplay() {
    return this.read();
  }

  /** @returns {Promise<import("./teaching.js").Explained>} */
  answer() {
    return api("GET", `/api/puzzles/${this.id}/answer`);
  }

  /** @param {{id: string}} next */
  addressOf({ id }) {
    return `/puzzles/${id}${location.search}${this.guidesNextTry ? GUIDED : ""}`;
  }
}
