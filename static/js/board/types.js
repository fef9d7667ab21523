// The shapes that the server sends for drawing a table.

/**
 * A pile's place, on a grid whose unit is one card and its margin. See app/rules/layout.py.
 * @typedef {object} Slot
 * @property {string} pile
 * @property {number} x
 * @property {number} y
 * @property {"stack" | "down" | "right" | "peek" | "arc" | "place"} fan
 * @property {number} room
 * @property {number} fanned
 * @property {boolean} outline
 * @property {boolean} handle
 * @property {boolean} rigid
 * @property {boolean} [folded] a long column that goes on in a second lane; set in the browser
 */

/** @typedef {Slot[]} Layout */
/** @typedef {Record<string, string[]>} Piles bottom card first */

/**
 * What there is to draw. Any Game of the API will do.
 * @typedef {object} View
 * @property {Piles} piles
 * @property {Record<string, [text: string, state: string]>} marks
 * @property {Record<string, string>} slots piles that are drawn in another pile's slot
 * @property {Record<string, number>} [dimmed] how many cards, from the bottom, cannot move yet
 */

/**
 * @typedef {"tableau" | "foundation" | "cell" | "reserve" | "stock" | "waste" | "discard"} Role
 * @typedef {Record<string, Role>} Roles
 */

/**
 * How the player likes the table.
 * @typedef {object} Look
 * @property {string} back
 * @property {boolean} mirrored
 * @property {boolean} fannedOut whether `peek` piles are spread
 * @property {boolean} largePrint
 * @property {boolean} stockBelow on an upright phone
 */

/**
 * A move to draw on the cards.
 * @typedef {object} Arrow
 * @property {string} move
 * @property {string | null} [target] the pile that it goes to, where its text says only `f`
 * @property {string} [label]
 * @property {boolean} [isMistake]
 */

/** @typedef {{x: number, y: number}} Point in the board's pixels */
/** @typedef {Point & {width: number, height: number}} Box */
/** @typedef {{pile: string, index: number}} Spot a card; with index -1, the pile's own place */

export {};
