// Help from the solver: a hint, and whether the game can still be won.

import { cardsOf } from "../board/names.js";
import { api } from "../common/api.js";
import { byId, confirmed, write } from "./dom.js";
import { announce, describeMove, hush, say } from "./messages.js";

/** @import { Table } from "./table.js" */

/** @type {Record<string, [title: string, text: string]>} */
const VERDICTS = {
  winnable: ["Yes, you can still win", "There is a way to win from here."],
  unwinnable: ["No, not from here", "Every line of play from this position loses."],
  unknown: ["Too hard to tell", "The search found neither a win nor proof that there is none."],
};

/**
 * @param {Table} table
 * @param {string} question
 * @returns {Promise<any>} nothing if the player has moved on before the answer came
 */
async function ask(table, question) {
  await table.session.settled();
  const { id, version, can_hint: mayAsk } = table.game;
  if (!mayAsk) return undefined;
  const isCurrent = () => table.session.isSettled && table.game.version === version;
  say("Thinking…", "hint");
  try {
    const answer = await api("POST", `/api/games/${id}/${question}`);
    return isCurrent() ? answer : undefined;
  } catch (error) {
    if (isCurrent()) throw error;
    return undefined;
  } finally {
    hush("hint");
  }
}

/** @param {Table} table */
export async function hint(table) {
  const { move, reason } = (await ask(table, "hint")) ?? {};
  if (!reason) return;
  const { board, game } = table;
  if (!move) return say(reason);
  // The reason for a draw or a redeal names the move itself.
  say(cardsOf(move).length ? `${describeMove(board, move, game)}. ${reason}` : reason, "hint");
  const isTransfer = move.includes("-");
  board.markMove(move, "hinted", isTransfer ? game.effects[move].shifts[0][1] : undefined);
}

/** @param {Table} table */
export async function verdict(table) {
  if (table.game.ranked && !(await confirmed("confirm-verdict"))) return;
  const prospects = await ask(table, "verdict");
  if (!prospects) return;
  const { verdict, undos_back: back } = prospects;
  const [title, text] = VERDICTS[verdict];
  const canGoBack = back > 0 && table.game.can_undo;
  const earlier = ` It could still be won ${back} ${back === 1 ? "move" : "moves"} ago.`;
  write(byId("verdict-title"), title);
  write(byId("verdict-text"), text + (back > 0 ? earlier : ""));
  byId("take-back").hidden = !canGoBack;
  const { version } = table.game;
  if (!(await confirmed("verdict")) || table.game.version !== version) return;
  for (let undone = 0; undone < back; undone++) table.enter({ kind: "command", move: "undo" });
  announce("Going back to the last position that could be won.");
}
