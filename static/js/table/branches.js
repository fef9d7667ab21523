// A game that was continued in two places splits, and this table goes on with its own branch.

import { say } from "./messages.js";

const SPLIT = "This game also went on elsewhere. You keep both: yours is now a branch in History.";

/**
 * Makes the page's links lead to another game.
 * @param {string} from its id
 * @param {string} to
 */
export function linkTo(from, to) {
  for (const link of document.links) link.href = link.href.replace(from, to);
}

/** @param {import("./table.js").Table} table */
export function watchForSplit(table) {
  table.watchers.push((game, before) => {
    if (game.id === before.id) return;
    linkTo(before.id, game.id);
    if (location.pathname === `/games/${before.id}`) history.replaceState(null, "", `/games/${game.id}`);
    say(SPLIT, "upset");
  });
}
