// A game that was continued in two places splits, and this table goes on with its own branch.

import { _ } from "../common/messages.js";
import { say } from "./messages.js";

const SPLIT = _("This game also went on elsewhere. You keep both: yours is now a branch in History.");

/**
 * Makes the page's links lead to another game.
 * @param {string} from its id
 * @param {string} to
 */
export function linkTo(from, to) {
  for (const link of document.links) link.href = link.href.replace(from, to);
}

/**
 * @param {import("./table.js").Table} table
 * @param {string} id of the game that the page was made for. It may have split already.
 */
export function watchForSplit(table, id) {
  table.watchers.push((game) => {
    if (game.id === id) return;
    linkTo(id, game.id);
    if (location.pathname === `/games/${id}`) history.replaceState(null, "", `/games/${game.id}`);
    id = game.id;
    say(SPLIT, "upset");
  });
}
