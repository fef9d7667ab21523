// What the cards do after a win.

import { cascade } from "./cascade.js";
import { wheel } from "./wheel.js";

/**
 * @param {import("../board/board.js").Board} board
 * @param {AbortSignal} signal puts the cards back. It must come, at the latest when this is done.
 * @returns {Promise<unknown>}
 */
export function celebrate(board, signal) {
  const foundations = [...board.piles.values()].filter(({ role }) => role === "foundation");
  board.paintAll();
  return foundations.length ? cascade(board, foundations, signal) : wheel(board, signal);
}
