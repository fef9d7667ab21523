// What the table says: on the line beside the board, and to screen readers.

import { cardsOf, describeMove, FACE_DOWN } from "../board/names.js";
import { spoken, symbolOf, withSymbols } from "../common/card-symbols.js";
import { _, ngettext } from "../common/messages.js";
import { byId } from "./dom.js";

/** @import { Board } from "../board/board.js" */
/** @import { Game } from "./types.js" */

/**
 * A `hint` and a `wait` stay until they are hushed; the rest fade. An `upset` tells of moves that
 * went back, and outlasts the next tap.
 * @typedef {"refusal" | "upset" | "hint" | "wait" | "note"} Tone
 */

const SHOWN_MS = 6000;
const LINES_KEPT = 4;
const CARDS_NAMED = 5;
let fading = 0;

/**
 * @param {string} text
 * @param {Tone} [tone]
 */
export function say(text, tone = "note") {
  const line = byId("message");
  line.replaceChildren(withSymbols(text));
  line.dataset.tone = tone;
  clearTimeout(fading);
  if (text && tone !== "hint" && tone !== "wait") fading = setTimeout(() => say(""), SHOWN_MS);
}

/** @param {Tone} tone takes back what was said in it */
export function hush(tone) {
  if (byId("message").dataset.tone === tone) say("");
}

/** @param {string} text is spoken and not shown */
export function announce(text) {
  const log = byId("announcements");
  log.append(Object.assign(document.createElement("p"), { textContent: spoken(text) }));
  if (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
}

/**
 * The move, and then whatever else a sighted player would have seen happen.
 * @param {Board} board
 * @param {Game} before
 * @param {Game} after
 */
export function describeChange(board, before, after) {
  const move = after.last_move ?? "";
  const named = cardsOf(move);
  const news = [...board.piles.values()].flatMap(({ id, name }) => {
    const [was, now] = [before.piles[id], after.piles[id]];
    const top = now.at(-1);
    if (!top || top === was.at(-1) || top === FACE_DOWN) return [];
    if (now.some((card) => named.includes(card))) return [];
    // Translators: spoken when a card comes to lie on top. The pile is an undeclined name.
    return [_("{card} on {pile}", { card: symbolOf(top), pile: name })];
  });
  return [
    describeMove(board, move, before.effects[move]?.shifts[0]?.[1]),
    ...(news.length > CARDS_NAMED ? [ngettext("{count} pile changed", "{count} piles changed", news.length)] : news),
    ...(after.score === before.score ? [] : [_("Score {score}", { score: after.score })]),
    ...(after.owed && after.owed !== before.owed ? [_("You owe {points}", { points: after.owed })] : []),
  ].join(". ");
}
