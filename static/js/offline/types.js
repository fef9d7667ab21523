// The shapes that the offline modules share.

/** @import { Game, Preferences, Steps } from "../table/types.js" */

/**
 * A seed and a log: `OfflineGame` in app/offline/games.py.
 * @typedef {object} Kept
 * @property {string} game
 * @property {string} options as they are stored: "draw=3 passes=1"
 * @property {string} seed
 * @property {string} autoplay
 * @property {string | null} asked_level
 * @property {boolean} [from_link]
 * @property {string} [continues] the id of the game that it was copied from, if it was dealt elsewhere
 * @property {string[]} log
 * @property {number[]} times
 * @property {number[]} hints
 */

/**
 * A game in this browser. Later releases must be able to read it.
 * @typedef {object} LocalGame
 * @property {string} id
 * @property {Kept} kept
 * @property {string | null} owner a player's key; null if nobody was signed in
 * @property {number} revision goes up with each move, and each change that is made here
 * @property {number} uploaded the latest revision that the server has; 0 for none
 * @property {string} storedAs its id there, which differs if it was continued in two places
 * @property {Game} shown so that the table need not wait for Python
 * @property {Steps} [steps] the nearest, for the same reason
 * @property {string} engine the one that made those two
 * @property {{message: string, engine: string}} [refusal] why that release would not take it
 */

/** @typedef {{game: string, options: string, seed: string, level: string}} WinnableDeal */

/**
 * @typedef {object} Wanted
 * @property {string} game
 * @property {string[]} options each like "draw:3"
 * @property {string} [seed]
 * @property {boolean} [winnable]
 * @property {string | null} [level]
 * @property {boolean} [from_link]
 */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {string[]} keys
 * @property {Preferences} preferences
 * @property {Record<string, string | null>} levels what each game's next deal starts from
 */

export {};
