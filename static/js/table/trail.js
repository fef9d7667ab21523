// The positions that undo and redo lead to, so that both show at once.

/** @import { Game, Position, Steps } from "./types.js" */

export class Trail {
  /**
   * The nearest comes last. A first `null` stands for positions that this page has not seen.
   * @param {{past: (Position | null)[], future: (Position | null)[]}} steps
   */
  constructor({ past, future }) {
    this.past = [...past];
    this.future = [...future];
  }

  /** @param {Steps} steps which do not tell their positions' legal moves */
  static of({ past, future }) {
    const bare = (/** @type {Position | null} */ view) => view && { ...view, effects: undefined };
    return new Trail({ past: past.map(bare), future: future.map(bare) });
  }

  /** @param {Game} game of which nothing else is known */
  static around(game) {
    return new Trail({ past: game.can_undo ? [null] : [], future: game.can_redo ? [null] : [] });
  }

  /**
   * @param {"undo" | "redo"} move
   * @returns {Position | null | undefined} null if it is not known; undefined if there is none
   */
  peek(move) {
    return (move === "undo" ? this.past : this.future).at(-1);
  }

  /**
   * Records a move.
   * @param {Position} from
   * @param {string} move
   * @returns {Position | null | undefined} where it leads, if it is an undo or a redo
   */
  step({ piles, marks, slots, dimmed, effects }, move) {
    const [behind, ahead] = move === "undo" ? [this.future, this.past] : [this.past, this.future];
    behind.push({ piles, marks, slots, dimmed, effects });
    if (move === "undo" || move === "redo") return ahead.at(-1) && ahead.pop();
    this.future = [];
    return undefined;
  }

  /** @param {Game} game the server knows where the trail ends */
  trim(game) {
    if (!game.can_undo) this.past = [];
    if (!game.can_redo) this.future = [];
  }
}
