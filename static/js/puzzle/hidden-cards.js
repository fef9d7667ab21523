// What a puzzle shows and a game would hide: the stock, the waste, and the face-down cards.

import { asText, cardName } from "../board/names.js";

/** @type {Record<string, string>} */
const SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/** @param {string} card */
function chipOf(card) {
  const chip = document.createElement("b");
  chip.textContent = asText(card[0].replace("T", "10") + SYMBOLS[card[1]]);
  chip.dataset.suit = card[1];
  chip.setAttribute("role", "img");
  chip.setAttribute("aria-label", cardName(card));
  return chip;
}

/**
 * @param {string} id
 * @param {string[]} cards
 */
function list(id, cards) {
  const place = document.getElementById(id);
  place?.replaceChildren(...cards.map(chipOf));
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
    element.setAttribute("aria-label", isDown ? `${cardName(text)}, face down` : cardName(text));
  }
}
