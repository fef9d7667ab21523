// The cards of a replay can be moved, as at the table, to try an idea.

import { ApiError } from "../common/api.js";
import { notify } from "../site/notices.js";
import { after } from "../table/forecast.js";
import { listenToKeys } from "../table/keyboard.js";
import { listenToPointer } from "../table/pointer.js";
import { Surface } from "../table/surface.js";

/** @import { Gesture, Preferences, Traits } from "../table/types.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Screen } from "./screen.js" */
/** @import { SideLines } from "./side-lines.js" */

export class Ideas extends Surface {
  #screen;
  #playback;
  #sideLines;
  /** Each gesture is read once the move before it has been answered. */
  #turn = Promise.resolve();

  /**
   * @param {Screen} screen
   * @param {Playback} playback
   * @param {SideLines} sideLines
   * @param {{traits: Traits, preferences: Partial<Preferences>}} handling
   */
  constructor(screen, playback, sideLines, { traits, preferences }) {
    const position = () => ({ ...playback.moment.frames[0], slots: screen.slots });
    super(screen.board, traits, preferences, position());
    this.#screen = screen;
    this.#playback = playback;
    this.#sideLines = sideLines;
    playback.addEventListener("change", () => {
      this.position = position();
      this.interpreter.selected = this.interpreter.asking = undefined;
      this.light();
    });
    this.cursor.restore();
    this.board.element.addEventListener("pointerdown", () => playback.playing && playback.toggle());
    listenToPointer(this);
    listenToKeys(this, (action) => this.#act(action), this.board.element);
    // Only a game with no stock to tap has it.
    document.getElementById("redeal")?.addEventListener("click", () => this.#act("turn"));
  }

  /** @param {Gesture} gesture */
  enter(gesture) {
    this.#turn = this.#turn.then(() => this.#play(gesture));
  }

  /** @param {string} action */
  #act(action) {
    if (action === "turn" || action === "undo" || action === "redo") this.enter({ kind: action });
  }

  /** @param {Gesture} gesture */
  async #play(gesture) {
    const [playback, { interpreter, position }] = [this.#playback, this];
    if (!("pile" in gesture) && gesture.kind !== "turn") {
      return playback.seek(playback.index + (gesture.kind === "undo" ? -1 : 1));
    }
    if (interpreter.isEcho(gesture)) return;
    // With no time, a card that has several places waits to be told which.
    const reading = interpreter.read(gesture.kind === "tap" ? { ...gesture, at: null } : gesture, position);
    this.light();
    if (!reading) return;
    if ("message" in reading) return notify(reading.message);
    this.#screen.preview(after(position, this.traits, reading).piles);
    try {
      await this.#sideLines.play(reading.move);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      notify(error.message);
      playback.seek(playback.index);
    }
  }
}
