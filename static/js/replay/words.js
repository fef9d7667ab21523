// A logged move in words.

import { cardName, cardsOf } from "../board/names.js";

/** @import { Board } from "../board/board.js" */

/** @type {Record<string, string>} */
const PLAIN = { "": "The deal", resign: "Gave up", "winning-line": "A winning line" };

/**
 * @param {string} entry a move with its automatic ones, as in a record
 * @param {Board} board
 */
export function inWords(entry, board) {
  const words = entry.split(" ");
  const automatic = words.filter((word) => word.endsWith("*")).length;
  const own = ownMove(words[0].endsWith("*") ? "" : words[0], board);
  return automatic ? `${own}, and ${automatic} automatic` : own;
}

/**
 * @param {string} move
 * @param {Board} board
 */
function ownMove(move, board) {
  const [card, partner] = cardsOf(move).map(cardName);
  if (!card) return PLAIN[move] ?? move[0].toUpperCase() + move.slice(1);
  if (partner) return `${card} with ${partner}`;
  return `${card} to ${board.piles.get(move.split("-")[1])?.name ?? "foundation"}`;
}
