// Plays a line on the table by itself: an arrow, a pause, the move.

import { pgettext } from "../common/messages.js";
import { byId } from "../table/dom.js";
import { announce } from "../table/messages.js";
import { showHiddenCards } from "./hidden-cards.js";

/** @import { Board } from "../board/board.js" */
/** @import { View } from "../board/types.js" */

/**
 * See app/coach/puzzles/demonstrations.py.
 * @typedef {View & {stock: string[], face_down: string[]}} Scene
 * @typedef {{move: string, target: string | null, words: string, loses: boolean}} ShownMove
 * @typedef {{moves: ShownMove[], cards: string[], then: Scene}} ShownStep
 * @typedef {{text: string, start: Scene, steps: ShownStep[], cards: string[]}} Demonstration
 */

// How long an arrow stands: where a move loses, on a card, and on the stock.
const PAUSE_MS = { loses: 2600, card: 900, turn: 300 };
const SETTLE_MS = 250;

/** @param {ShownStep} step */
function pauseFor({ moves }) {
  if (moves.some(({ loses }) => loses)) return PAUSE_MS.loses;
  return ["draw", "redeal"].includes(moves[0].move) ? PAUSE_MS.turn : PAUSE_MS.card;
}

/** @param {ShownStep} step */
export const arrowsOf = ({ moves }) =>
  moves.map(({ move, target, loses }) => ({
    move,
    target: target ?? undefined,
    isMistake: loses,
    // Translators: a label on an arrow: this move loses the game, or wins it.
    label: loses ? pgettext("move", "Loses") : moves.length > 1 ? pgettext("move", "Wins") : "",
  }));

export class Demonstrator {
  #timer = 0;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /** Whether the board has left the game's own position. */
  get hasBegun() {
    return this.#timer > 0;
  }

  /**
   * Takes the place of one that is under way.
   * @param {Demonstration} demonstration
   */
  play({ start, steps, cards }) {
    const { board } = this;
    const { dataset } = byId("table");
    /**
     * @param {Scene} scene
     * @param {number} index of the step that comes next
     */
    const show = (scene, index) => {
      board.annotate([]);
      const rest = board.show(scene);
      if (!index) board.highlight("last", []);
      showHiddenCards(board, scene);
      this.#after(rest + SETTLE_MS, () => point(index));
    };
    /** @param {number} index */
    const point = (index) => {
      const step = steps[index];
      if (step) {
        board.annotate(arrowsOf(step), step.cards);
        announce(step.moves[0].words);
        this.#after(pauseFor(step), () => show(step.then, index + 1));
      } else {
        board.annotate([], cards);
        dataset.demonstration = "over";
      }
    };
    dataset.demonstration = "playing";
    show(start, 0);
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} next
   */
  #after(milliseconds, next) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(next, milliseconds);
  }
}
