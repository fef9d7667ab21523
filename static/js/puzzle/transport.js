// The table's transport for a puzzle.

import { Transport } from "../table/transport.js";

export class PuzzleTransport extends Transport {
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

  /** @param {{id: string}} next */
  addressOf({ id }) {
    return `/puzzles/${id}${location.search}`;
  }
}
