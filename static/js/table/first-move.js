// Shows a newcomer one move that can be made. It is no advice, so it does not count as a hint.

import { _ } from "../common/messages.js";
import { isPair } from "./choices.js";

/** @import { Table } from "./table.js" */

const WORDS = {
  tap: { card: _("Try this: tap the card."), stock: _("Try this: tap here for new cards.") },
  click: { card: _("Try this: click the card."), stock: _("Try this: click here for new cards.") },
  drag: _("Try this: drag the card along the arrow."),
};

/**
 * The easiest to understand: a card that leaves the table, one that builds, the stock, or any.
 * @param {Table} table
 */
function plainestMove({ game: { effects, legal, piles }, traits: { roles } }) {
  const obvious = legal.filter((move) => effects[move].obvious || isPair(move));
  const target = (/** @type {string} */ move) => effects[move].shifts[0][1];
  return (
    obvious.find((move) => ["foundation", "waste", "discard"].includes(roles[target(move)])) ??
    obvious.find((move) => piles[target(move)].length) ??
    legal.find((move) => move === "draw") ??
    obvious[0] ??
    legal.find((move) => move.includes("-"))
  );
}

/** @param {Table} table */
export function pointAtFirstMove(table) {
  const { game, session, preferences } = table;
  // Contests are played without help, and even this would look like some.
  const move = game.can_hint && !game.version && session.isSaved && plainestMove(table);
  if (!move) return;
  const words = WORDS[matchMedia("(pointer: coarse)").matches ? "tap" : "click"];
  const takesOneTap = preferences.one_tap && game.effects[move].obvious && !isPair(move);
  const reason = move === "draw" ? words.stock : takesOneTap ? words.card : WORDS.drag;
  table.showHint({ move, reason });
}
