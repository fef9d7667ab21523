// Each choice of card faces is a sprite of its own, with the same symbols.

/**
 * @param {string} address of any sprite, or of a symbol in one
 * @returns {string} the same in the faces that the page is set to show
 */
export function inChosenFaces(address) {
  const { faces = "modern" } = document.documentElement.dataset;
  return address.replace(/cards[\w-]*\.svg/, faces === "modern" ? "cards.svg" : `cards-${faces}.svg`);
}
