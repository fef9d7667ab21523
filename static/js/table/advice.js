// Help from the solver: a hint, and whether the game can still be won.

import { cardsOf, describeMove } from "../board/names.js";
import { confirmed } from "../common/confirm.js";
import { byId, dialog, write } from "./dom.js";
import { announce, hush, say } from "./messages.js";

/** @import { Table } from "./table.js" */

/** @type {Record<string, [title: string, text: string]>} */
const VERDICTS = {
  winnable: ["Yes, you can still win", "There is a way to win from here."],
  unwinnable: ["No, not from here", "Every way of playing from here loses."],
  never: ["This deal could never be won", "No way of playing wins it, from the very first move."],
  unknown: ["Too hard to tell", "No win was found in time, but there may be one."],
};

/**
 * @param {Table} table
 * @param {"hint" | "verdict"} question
 * @returns {Promise<any>} nothing if the player has moved on before the answer came
 */
async function ask({ session, queue }, question) {
  say("Thinking…", "wait");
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
  const { move, reason } = (await ask(table, "hint")) ?? {};
  if (!reason) return;
  const { board, game } = table;
  if (!move) return say(reason);
  const { shifts } = game.effects[move];
  table.showHint(move, reason);
  // The reason for a draw or a redeal names the move itself.
  const name = cardsOf(move).length ? `${describeMove(board, move, shifts[0][1])}. ` : "";
  // A redeal without a stock has nothing on the board to stand beside.
  say(name + reason, shifts.length ? "hint" : "note");
}

/** @param {Table} table */
export async function verdict(table) {
  const { session, queue } = table;
  await session.saved();
  if (table.game.ranked && !(await confirmed(dialog("confirm-verdict")))) return;
  const prospects = await ask(table, "verdict");
  if (!prospects) return;
  const { verdict, undos_back: back, deal_unwinnable: never } = prospects;
  const [title, text] = VERDICTS[never ? "never" : verdict];
  const moves = `${back} ${back === 1 ? "move" : "moves"}`;
  write(byId("verdict-title"), title);
  write(byId("verdict-text"), back > 0 ? `${text} It could still be won ${moves} ago.` : text);
  write(byId("go-back"), `Undo ${moves}`);
  byId("go-back").hidden = !(back > 0 && table.game.can_undo);
  const { version } = table.game;
  if (!(await confirmed(dialog("verdict"))) || table.game.version !== version) return;
  announce("Going back to the last position that could be won.");
  for (let undone = 0; undone < back; undone++) {
    if (queue.outlook("undo") === "unknown") {
      await session.saved();
      await session.loadSteps();
    }
    table.enter({ kind: "undo" });
  }
}
