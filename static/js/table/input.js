// The one rule of input: a gesture is read against the position on screen and shown at once, or it
// is visibly refused and forgotten. A redeal, an undo or a redo may wait a moment for its outcome.

import { _ } from "../common/messages.js";
import { isAsShown } from "./forecast.js";

/** @import { Piles } from "../board/types.js" */
/** @import { Interpreter } from "./interpreter.js" */
/** @import { Session } from "./session.js" */
/** @import { Gesture, Refusal, Step } from "./types.js" */
/** @typedef {{gesture: Gesture, shown: Piles, timer: number}} Waiting */

export const MOMENT_MS = 1500;

const CHANGED = _("The cards changed before that could be played.");
const SLOW = _("The server is slow. Try that again in a moment.");
const NO_STEP = { undo: _("There is nothing to undo."), redo: _("There is nothing to redo.") };

/**
 * @param {Gesture} gesture
 * @returns {gesture is Step}
 */
const isStep = (gesture) => gesture.kind === "undo" || gesture.kind === "redo";

export class Input {
  /** @type {Waiting[]} never stored: they last a moment at most */
  waiting = [];
  onChange = () => {};
  /** @type {(refusal: Refusal) => void} */
  onRefusal = () => {};

  /**
   * @param {Session} session
   * @param {Interpreter} interpreter
   */
  constructor(session, interpreter) {
    this.session = session;
    this.interpreter = interpreter;
    session.onChange = () => this.#review();
    session.queue.onUpset = (refusal) => {
      this.#dismiss(CHANGED);
      interpreter.forget();
      if (refusal) this.onRefusal(refusal);
    };
  }

  /** @param {Gesture} gesture */
  enter(gesture) {
    const { session, waiting } = this;
    const { queue } = session;
    if (queue.game.status !== "playing" || this.interpreter.isEcho(gesture)) return;
    if (session.isClosed) {
      return this.onRefusal({ message: session.obstacle || _("Wait until the game is saved.") });
    }

    if (gesture.kind === "undo" && waiting.some((each) => !isStep(each.gesture))) {
      // To the player, the tinted stock is the last move.
      this.#dismiss();
    } else if (this.#canRead(gesture)) {
      this.#dismiss(CHANGED);
      this.#play(gesture);
    } else {
      const timer = setTimeout(() => this.#giveUp(), MOMENT_MS);
      waiting.push({ gesture, shown: queue.position.piles, timer });
    }
    this.#review();
  }

  /** @param {Gesture} gesture */
  #canRead(gesture) {
    const { queue } = this.session;
    if (isStep(gesture)) return queue.outlook(gesture.kind) !== "unknown";
    return gesture.kind !== "turn" || this.interpreter.canTurn(queue.position);
  }

  /** Plays the waiting gestures whose outcome has become known. */
  #review() {
    const { session, waiting } = this;
    while (waiting.length && this.#canRead(waiting[0].gesture)) {
      const [{ gesture, shown, timer }] = waiting.splice(0, 1);
      clearTimeout(timer);
      // An undo means the same wherever the cards lie.
      if (isStep(gesture) || isAsShown(session.queue.position.piles, shown)) this.#play(gesture);
      else this.onRefusal({ message: CHANGED });
    }
    const [first] = waiting;
    if (first && session.obstacle) this.#dismiss(session.obstacle);
    else if (first && isStep(first.gesture)) void session.loadSteps();
    this.onChange();
  }

  /** @param {Gesture} gesture */
  #play(gesture) {
    const { session, interpreter } = this;
    if (isStep(gesture)) {
      interpreter.forget();
      if (session.queue.outlook(gesture.kind) === "known") session.play({ move: gesture.kind });
      else this.onRefusal({ message: NO_STEP[gesture.kind] });
      return;
    }
    const reading = interpreter.read(gesture, session.queue.position);
    if (reading && "move" in reading) session.play(reading);
    else if (reading) this.onRefusal(reading);
  }

  #giveUp() {
    this.#dismiss(SLOW);
    this.onChange();
  }

  /** @param {string} [message] none if the player has taken them back */
  #dismiss(message) {
    for (const { timer } of this.waiting.splice(0)) {
      clearTimeout(timer);
      if (message) this.onRefusal({ message });
    }
  }
}
