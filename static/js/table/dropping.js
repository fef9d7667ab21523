// Which piles a dragged card has been let go over.

/** @import { Board } from "../board/board.js" */
/** @import { Box } from "../board/types.js" */

// The share of a card that must lie over a pile.
const ENOUGH = 0.2;

/**
 * @param {Box} one
 * @param {Box} other
 */
function overlap(one, other) {
  const width = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  const height = Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y);
  return Math.max(0, width) * Math.max(0, height);
}

/**
 * @param {Board} board
 * @param {import("../board/card.js").Card} card
 * @param {{x: number, y: number}} pointer
 * @returns {string[]} likeliest first; none if the card was put back
 */
export function pilesUnder(board, card, pointer) {
  const box = { ...card.seenAt, ...board.cardSize };
  const tip = { ...pointer, width: 1, height: 1 };
  const ranked = [...board.piles.values()]
    .filter((pile) => !pile.isGone)
    .map(({ id, place: { room } }) => {
      const share = overlap(box, room) / (box.width * box.height);
      return { id, share, weight: share + overlap(tip, room) };
    })
    .filter(({ weight }) => weight >= ENOUGH)
    .sort((one, other) => other.weight - one.weight);
  const isPutBack = ranked[0]?.id === card.pile && ranked[0].share > 0.6;
  return isPutBack ? [] : ranked.map(({ id }) => id).filter((id) => id !== card.pile);
}
