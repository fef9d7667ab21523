// The options that a player last chose for each game, in the lobby or at the table.

import { recall, remember } from "./storage.js";

/** @param {string} game */
const keyOf = (game) => `patience-choice-${game}`;

/**
 * @param {string} game
 * @returns {Record<string, string>}
 */
export const recallOptions = (game) => recall(keyOf(game))?.options ?? {};

/**
 * @param {string} game
 * @param {Record<string, string>} options
 */
export const rememberOptions = (game, options) => remember(keyOf(game), { options });
