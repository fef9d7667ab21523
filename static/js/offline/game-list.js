// The player's games in this browser, as links to their tables.

import { find } from "../site/dom.js";
import { addressOf } from "./games.js";

/** @import { LocalGame } from "./types.js" */

/** @type {Record<string, string>} by id */
const NAMES = JSON.parse(find("#game-names", HTMLScriptElement).text);

const STANDINGS = { playing: "Offline game", won: "Won", lost: "Not won" };

/**
 * @param {number} number
 * @param {string} noun
 */
const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {LocalGame} game */
export function itemFor(game) {
  const { shown, refusal } = game;
  const item = document.importNode(find("#local-game", HTMLTemplateElement).content, true);
  find("a", HTMLAnchorElement, item).href = addressOf(game);
  find("b", HTMLElement, item).textContent = NAMES[shown.game] ?? shown.game;
  find("[data-figures]", HTMLElement, item).textContent = `${counted(shown.moves, "move")} · score ${shown.score}`;
  const note = refusal ? `Not uploaded. ${refusal.message}` : STANDINGS[shown.status];
  find("[data-note]", HTMLElement, item).textContent = note;
  return item;
}
