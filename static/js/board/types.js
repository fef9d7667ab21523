// The shapes that the server sends for drawing a table.

/**
 * A pile's place, on a grid whose unit is one card and its margin. See app/rules/layout.py.
 * @typedef {object} Slot
 * @property {string} pile
 * @property {number} x
 * @property {number} y
 * @property {"stack" | "down" | "right" | "peek"} fan
 * @property {number} room
 * @property {number} fanned
 * @property {boolean} outline
 * @property {boolean} handle
 * @property {boolean} rigid
 */

/** @typedef {Slot[]} Layout */
/** @typedef {Record<string, string[]>} Piles bottom card first */

/**
 * What there is to draw. Any Game of the API will do.
 * @typedef {object} View
 * @property {Piles} piles
 * @property {Record<string, [text: string, state: string]>} marks
 * @property {Record<string, string>} slots piles that are drawn in another pile's slot
 */

/** @typedef {{x: number, y: number, width: number, height: number}} Box in the board's pixels */
/** @typedef {{pile: string, index: number}} Spot a card; with index -1, the pile's own place */

export {};
