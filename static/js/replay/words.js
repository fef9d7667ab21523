// A logged move in words.

import { cardName, describeMove } from "../board/names.js";

/** @import { Board } from "../board/board.js" */

/** @type {Record<string, string>} */
const PLAIN = { "": "The deal", "side-line": "As the game stood" };

/**
 * @param {import("./timeline.js").Frame} frame
 * @param {{board: Board, ending: string}} table `ending` says why the game was ended
 */
export function inWords({ move: entry, source }, { board, ending }) {
  const words = entry.split(" ");
  const automatic = words.filter((word) => word.endsWith("*")).length;
  const move = words[0].endsWith("*") ? "" : words[0];
  const own = move === "resign" ? ending : (PLAIN[move] ?? moveInWords(board, move, source));
  if (!automatic) return own;
  return automatic === 1 ? `${own}. 1 card went up by itself` : `${own}. ${automatic} cards went up by themselves`;
}

/**
 * @param {Board} board
 * @param {string} move
 * @param {string} [source]
 */
function moveInWords(board, move, source) {
  const [card, target] = move.split("-");
  if (!source || !target) return describeMove(board, move);
  const [from, to = "foundation"] = [source, target].map((pile) => board.piles.get(pile)?.name);
  return `${cardName(card)} from ${from} to ${to}`;
}
