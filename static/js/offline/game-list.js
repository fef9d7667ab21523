// The player's games in this browser, as links to their tables.

import { showText } from "../common/card-symbols.js";
import { _, ngettext, sentences } from "../common/messages.js";
import { find } from "../site/dom.js";
import { addressOf } from "./games.js";

/** @import { LocalGame } from "./types.js" */

/** @type {Record<string, string>} by id */
const NAMES = JSON.parse(find("#game-names", HTMLScriptElement).text);

const STANDINGS = { playing: _("Offline game"), won: _("Won"), lost: _("Not won") };

/** @param {LocalGame} game */
export function itemFor(game) {
  const { shown, refusal } = game;
  const item = document.importNode(find("#local-game", HTMLTemplateElement).content, true);
  find("a", HTMLAnchorElement, item).href = addressOf(game);
  find("b", HTMLElement, item).textContent = NAMES[shown.game] ?? shown.game;
  const figures = ngettext("{count} move · score {score}", "{count} moves · score {score}", shown.moves, { score: shown.score });
  find("[data-figures]", HTMLElement, item).textContent = figures;
  const note = refusal ? sentences(_("Not uploaded."), refusal.message) : STANDINGS[shown.status];
  showText(find("[data-note]", HTMLElement, item), note);
  return item;
}
