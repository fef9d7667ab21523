// What a puzzle says and shows once it is answered, and how it guides a second try.

import { ApiError } from "../common/api.js";
import { _ } from "../common/messages.js";
import { byId, write } from "../table/dom.js";
import { say } from "../table/messages.js";
import { arrowsOf } from "./demonstration.js";
import { tell } from "./opening.js";

/** @import { Table } from "../table/table.js" */
/** @import { Demonstration, Demonstrator } from "./demonstration.js" */
/** @import { PuzzleTransport } from "./transport.js" */

/**
 * See app/coach/puzzles/answers.py.
 * @typedef {object} Explained
 * @property {{title: string} | null} theme
 * @property {{url: string} | null} lesson
 * @property {Demonstration} answer
 * @property {Demonstration | null} miss
 */

/** @param {import("../board/types.js").Piles} piles */
const signatureOf = (piles) => JSON.stringify(Object.entries(piles).sort());

export class Teacher {
  /** @type {Explained | undefined} */
  #guiding;

  /**
   * @param {Table} table
   * @param {PuzzleTransport} transport
   * @param {Demonstrator} demonstrator
   */
  constructor(table, transport, demonstrator) {
    this.table = table;
    this.transport = transport;
    this.demonstrator = demonstrator;
    table.watchers.push((game, before) => game.version !== before.version && this.#point());
  }

  /** After a miss, why that loses; after giving up, the answer. */
  async conclude() {
    const { status, last_move: lastMove } = this.table.game;
    const missed = lastMove === "resign" ? _("Given up.") : _("That loses the game.");
    const title = status === "won" ? _("Solved! The win holds.") : missed;
    tell(title, "");
    const explained = await this.#explained();
    if (!explained) return;
    if (status === "won") return tellAnswer(title, explained);
    if (!explained.miss) return this.showAnswer();
    tell(title, explained.miss.text);
    this.demonstrator.play(explained.miss);
  }

  async showAnswer() {
    const explained = await this.#explained();
    if (!explained) return;
    tellAnswer("", explained);
    this.transport.guidesNextTry = this.table.game.status === "lost";
    this.demonstrator.play(explained.answer);
  }

  /** Keeps the answer in sight while the player makes its moves. */
  async guide() {
    if (this.table.game.status !== "playing") return this.showAnswer();
    this.#guiding = await this.#explained();
    if (!this.#guiding) return;
    tellAnswer("", this.#guiding);
    if (!this.#point()) say(_("You have left the answer’s line, but you can still win."));
  }

  #point() {
    const { table } = this;
    if (!this.#guiding || table.game.status !== "playing") return false;
    const { start, steps } = this.#guiding.answer;
    const scenes = [start, ...steps.map(({ then }) => then)];
    const here = signatureOf(table.game.piles);
    const step = steps[scenes.findIndex(({ piles }) => signatureOf(piles) === here)];
    if (step) table.board.annotate(arrowsOf(step), step.cards);
    return step !== undefined;
  }

  async #explained() {
    try {
      return await this.transport.answer();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      return void say(error.message, "refusal");
    }
  }
}

/**
 * @param {string} title
 * @param {Explained} explained
 */
function tellAnswer(title, { theme, lesson, answer }) {
  byId("theme").hidden = !theme;
  write(byId("theme-title"), theme?.title ?? "");
  Object.assign(byId("lesson"), { hidden: !lesson, href: lesson?.url ?? "/lessons" });
  tell(title, answer.text);
}
