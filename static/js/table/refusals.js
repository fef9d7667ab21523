// Showing that an input came to nothing, and why.

import { prefersStillness } from "../board/card.js";
import { sentences } from "../common/messages.js";
import { hush, say } from "./messages.js";

/** @import { Table } from "./table.js" */
/** @import { Refusal } from "./types.js" */

// How long the line stays empty for the rules' own words.
const EXPLANATION_MS = 400;

/** @type {Refusal | undefined} */
let latest;

/**
 * @param {Table} table
 * @param {Refusal} refusal
 */
export async function showRefusal(table, refusal) {
  const { message, held, about, outcome } = refusal;
  const { session, game } = table;
  latest = refusal;
  table.sound("refusal");
  for (const { body } of held && !prefersStillness() ? table.cardsFrom(held) : []) {
    body.animate({ translate: ["0", "-4px", "4px", "-2px", "0"] }, 240);
  }

  /** @param {string} reason */
  function tell(reason) {
    if (latest !== refusal) return;
    say(sentences(reason, outcome), outcome === undefined ? "refusal" : "upset");
  }

  // The server can speak only of the position that it has.
  if (!about || !session.isSaved || session.obstacle) return tell(message);
  const timer = setTimeout(tell, EXPLANATION_MS, message);
  const answer = await session.transport.explain(about).catch(() => undefined);
  clearTimeout(timer);
  tell((answer?.version === game.version && answer.reason) || message);
}

/** The player has gone on to something else. */
export function hushRefusal() {
  if (latest?.outcome === undefined) latest = undefined;
  hush("refusal");
}
