// A logged move in words.

import { describeMove } from "../board/names.js";

/** @import { Board } from "../board/board.js" */

/** @type {Record<string, string>} */
const PLAIN = { "": "The deal", "winning-line": "A way to win" };

/**
 * @param {string} entry a move with its automatic ones, as in a record
 * @param {{board: Board, ending: string}} table `ending` says why the game was ended
 */
export function inWords(entry, { board, ending }) {
  const words = entry.split(" ");
  const automatic = words.filter((word) => word.endsWith("*")).length;
  const move = words[0].endsWith("*") ? "" : words[0];
  const own = move === "resign" ? ending : (PLAIN[move] ?? describeMove(board, move));
  if (!automatic) return own;
  return automatic === 1 ? `${own}. 1 card went up by itself` : `${own}. ${automatic} cards went up by themselves`;
}
