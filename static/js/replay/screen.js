// One table of a replay, with its caption.

import { Board } from "../board/board.js";
import { FACE_DOWN } from "../board/names.js";
import { showText } from "../common/card-symbols.js";
import { _ } from "../common/messages.js";
import { find } from "../site/dom.js";
import { formatTime } from "../common/duration.js";
import { inWords } from "./words.js";

/** @import { Layout, Piles, Roles, View } from "../board/types.js" */
/** @import { Frame } from "./timeline.js" */
/** @typedef {{layouts: Layout[], roles: Roles, sprite: string, slots: View["slots"], playable?: boolean}} Setup */

export class Screen {
  /** @type {Frame | undefined} */
  #shown;
  /** @type {Map<Frame, Piles> | undefined} */
  #faces;

  /**
   * @param {HTMLElement} element
   * @param {Setup} setup
   */
  constructor(element, { slots, ...options }) {
    this.element = element;
    this.slots = slots;
    this.gameId = element.dataset.game ?? "";
    this.ending = element.dataset.ending ?? "";
    this.board = new Board(find(".screen-board", HTMLElement, element), options);
  }

  /**
   * @param {Frame} frame
   * @param {boolean} stepped
   */
  show(frame, stepped) {
    if (frame === this.#shown) return;
    this.#shown = frame;
    this.#draw(frame, stepped);
    if (!stepped) this.board.markMove(frame.move.split(" ")[0], "last");
    this.caption(inWords(frame, this));
    const time = frame.seconds ? ` · ${formatTime(frame.seconds)}` : "";
    const { score, owed } = frame;
    const points = owed ? _("Score {score}, with {owed} owed", { score, owed }) : _("Score {score}", { score });
    find(".screen-figures", HTMLElement, this.element).textContent = points + time;
  }

  /**
   * Shows where a move takes the cards, until its frame comes.
   * @param {Piles} piles
   */
  preview(piles) {
    const frame = this.#shown;
    if (!frame) return;
    this.board.annotate([]);
    this.#shown = { ...frame, piles, origin: frame.origin ?? frame };
    this.#draw(this.#shown, true);
  }

  /** @param {Map<Frame, Piles>} [faces] of face-down cards, from the bottom up; none hides them again */
  reveal(faces) {
    this.#faces = faces;
    if (this.#shown) this.#draw(this.#shown, false);
  }

  /**
   * @param {Frame} frame
   * @param {boolean} animate
   */
  #draw(frame, animate) {
    const piles = { ...frame.piles };
    for (const [pile, [...faces]] of Object.entries(this.#faces?.get(frame.origin ?? frame) ?? {})) {
      if (this.board.roles[pile] === "stock") continue;
      piles[pile] = piles[pile].map((card) => (card === FACE_DOWN && faces.shift()) || card);
    }
    this.board.show({ ...frame, piles, slots: this.slots }, { animate });
    for (const { element, pile, index, text } of this.board.cards) {
      element.classList.toggle("revealed", frame.piles[pile][index] !== text);
    }
  }

  /** @param {string} text */
  caption(text) {
    showText(find(".screen-move", HTMLElement, this.element), text);
  }
}
