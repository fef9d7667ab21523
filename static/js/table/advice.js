// Help from the solver: a hint, whether the game can still be won, and the way to win it.

import { cardsOf, describeMove } from "../board/names.js";
import { confirmed } from "../common/confirm.js";
import { _, ngettext, sentences } from "../common/messages.js";
import { THINKING } from "../common/queue.js";
import { byId, dialog, write } from "./dom.js";
import { announce, hush, say } from "./messages.js";

/** @import { Table } from "./table.js" */
/** @import { Question } from "./transport.js" */

/**
 * @typedef {object} Hint
 * @property {string | null} move none at a dead end
 * @property {string} reason
 * @property {string} [why]
 * @property {string[]} [cards] those that its words name
 * @property {boolean} [isExplained] whether `why` is showing
 */

/** @type {Record<string, [title: string, text: string]>} */
const VERDICTS = {
  winnable: [_("Yes, you can still win"), _("There is a way to win from here.")],
  unwinnable: [_("No, not from here"), _("Every way of playing from here loses.")],
  never: [_("This deal could never be won"), _("No way of playing wins it, from the very first move.")],
  unknown: [_("Too hard to tell"), _("No win was found in time, but there may be one.")],
};

/** @type {string | null} the move that the way has shown last */
let wayMove = null;

/**
 * @param {Table} table
 * @param {Question} question
 * @returns {Promise<any>} nothing if the player has moved on before the answer came
 */
async function ask({ session, queue }, question) {
  // Along a known win the answer is quick, and a word after every move would flicker.
  if (question !== "way" || !wayMove) say(THINKING, "wait");
  try {
    await session.saved();
    const { version, can_hint: mayAsk } = queue.game;
    if (!mayAsk) return undefined;
    const isCurrent = () => session.isSaved && queue.game.version === version;
    const answer = await session.transport
      .ask(question, (text) => isCurrent() && say(text, "wait"))
      .catch((error) => (isCurrent() ? Promise.reject(error) : undefined));
    return isCurrent() ? answer : undefined;
  } finally {
    hush("wait");
  }
}

/** @param {Table} table */
export async function hint(table) {
  /** @type {Hint | undefined} */
  const given = await ask(table, table.showsWay ? "way" : "hint");
  if (!given) return;
  const { board, game } = table;
  const { move, reason } = given;
  wayMove = table.showsWay ? move : null;
  table.showHint(given);
  if (!move) return;
  const { shifts } = game.effects[move];
  // The reason for a draw or a redeal names the move itself.
  const name = cardsOf(move).length > 0 && describeMove(board, move, shifts[0][1]);
  // Translators: a hint: the move, as in "7♥ to column 3", and then a sentence.
  const text = name ? _("{move}. {reason}", { move: name, reason }) : reason;
  // A redeal without a stock has nothing on the board to stand beside.
  say(text, shifts.length ? "hint" : "note");
}

/**
 * Shows more about the hint, or hides that again.
 * @param {Table} table
 */
export function why(table) {
  const { hint } = table;
  if (!hint?.why) return;
  table.showHint({ ...hint, isExplained: !hint.isExplained });
  if (!hint.isExplained) say(hint.why, "hint");
}

/**
 * From now on the hints follow the solver's win.
 * @param {Table} table
 */
export async function showWay(table) {
  table.setShowsWay(true);
  try {
    await hint(table);
  } catch (error) {
    // As when offline, where the plain hints still work.
    leaveWay(table);
    throw error;
  }
}

/** @param {Table} table */
export function leaveWay(table) {
  wayMove = null;
  table.setShowsWay(false);
}

/**
 * While the way is shown, a move that keeps to it brings the next hint unasked.
 * @param {Table} table
 * @param {() => void} askNext
 */
export function followWay(table, askNext) {
  table.watchers.push((game, before) => {
    if (game.version === before.version) return;
    if (wayMove && game.last_move === wayMove && !game.can_finish) askNext();
    else wayMove = null;
  });
}

/**
 * @param {Table} table
 * @param {"confirm-verdict" | "confirm-back"} warning for a game that is still ranked
 */
export async function verdict(table, warning) {
  await table.session.saved();
  if (table.game.ranked && !(await confirmed(dialog(warning)))) return;
  const prospects = await ask(table, "verdict");
  if (!prospects) return;
  const { verdict, undos_back: back, deal_unwinnable: never } = prospects;
  const [title, text] = VERDICTS[never ? "never" : verdict];
  const since = ngettext("It could still be won {count} move ago.", "It could still be won {count} moves ago.", back);
  const canGoBack = back > 0 && table.game.can_undo;
  write(byId("verdict-title"), title);
  write(byId("verdict-text"), sentences(text, back > 0 && since));
  write(byId("go-back"), ngettext("Undo {count} move", "Undo {count} moves", back));
  byId("go-back").hidden = !canGoBack;
  byId("show-way").hidden = !(canGoBack || back === 0);
  const { version } = table.game;
  const goesBack = await confirmed(dialog("verdict"));
  const wantsWay = dialog("verdict").returnValue === "way";
  if (!(goesBack || wantsWay) || table.game.version !== version) return;
  if (back) await goBack(table, back);
  if (wantsWay) await showWay(table);
}

/**
 * @param {Table} table
 * @param {number} steps
 */
async function goBack(table, steps) {
  const { session, queue } = table;
  announce(_("Going back to the last position that could be won."));
  for (let undone = 0; undone < steps; undone++) {
    if (queue.outlook("undo") === "unknown") {
      await session.saved();
      await session.loadSteps();
    }
    table.enter({ kind: "undo" });
  }
}
