// What a puzzle shows and a game would hide: the stock, the waste, and the face-down cards.

import { cardName } from "../board/names.js";
import { symbolOf, withSymbols } from "../common/card-symbols.js";
import { _ } from "../common/messages.js";

/**
 * @param {string} id
 * @param {string[]} cards
 */
function list(id, cards) {
  const place = document.getElementById(id);
  place?.replaceChildren(...cards.map(symbolOf).map(withSymbols));
  place?.parentElement?.toggleAttribute("hidden", !cards.length);
}

/**
 * @param {import("../board/board.js").Board} board that shows this position
 * @param {{piles: import("../board/types.js").Piles, stock: string[], face_down: string[]}} position
 */
export function showHiddenCards(board, { piles, stock, face_down: faceDown }) {
  list("stock-cards", stock);
  list("waste-cards", (piles.w ?? []).toReversed());
  for (const { text, element } of board.cards) {
    const isDown = faceDown.includes(text);
    element.classList.toggle("face-down", isDown);
    const card = cardName(text);
    element.setAttribute("aria-label", isDown ? _("{card}, face down", { card }) : card);
  }
}
