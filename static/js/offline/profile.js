// What this browser remembers of offline play, and of who it last was.

import { unsentSettings } from "../common/preferences.js";
import { OFFLINE_KEY, recall, remember } from "../common/storage.js";

/** @import { LocalGame, Player } from "./types.js" */

/**
 * @typedef {object} Profile
 * @property {boolean} [isOn] once it is off, the profile stays for as long as games wait
 * @property {Player | null} [player] null while nobody is signed in
 * @property {string[]} [deletedKeys] of a player who had everything deleted, so their games go too
 * @property {number} [uploadedAt] pages that are older lack a game
 * @property {string} [prepared] the address of the engine that has had its first start
 * @property {string} [declined] who said that the unowned games are not theirs, and the latest one
 * @property {number} [dealsDueAt] when to ask for winnable deals again
 */

/** @returns {Profile} */
export const profile = () => recall(OFFLINE_KEY) ?? {};

/** @param {Profile} changes */
export const changeProfile = (changes) => remember(OFFLINE_KEY, { ...profile(), ...changes });

export const forgetProfile = () => remember(OFFLINE_KEY, undefined);

/** @returns {Partial<Player["preferences"]>} */
export const preferences = () => ({ ...profile().player?.preferences, ...unsentSettings() });

/** @param {LocalGame} game */
export const isMine = ({ owner }) => owner !== null && !!profile().player?.keys.includes(owner);

/**
 * Anybody may play on in a game that was dealt while nobody was signed in.
 * @param {LocalGame} game
 */
export const isOpenToMe = (game) => game.owner === null || isMine(game);

/** Whether the download is done, and the rules have started once. */
export const canPlayOffline = () => Boolean(profile().isOn && profile().prepared);
