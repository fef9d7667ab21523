// Each choice of card faces and letters is a sprite of its own, with the same symbols.

import { hasLocalLetters } from "./card-symbols.js";

/**
 * @param {string} address of any sprite, or of a symbol in one
 * @returns {string} the same in the faces and letters that the page is set to show
 */
export function inChosenFaces(address) {
  const { faces = "modern", letters } = document.documentElement.dataset;
  const name = faces === "modern" ? "cards.svg" : `cards-${faces}.svg`;
  return address.replace(/(letters\/.+)?cards[\w-]*\.svg/, (hasLocalLetters() ? letters : "") + name);
}
