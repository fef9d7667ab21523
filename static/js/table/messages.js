// What the table says: on the line beside the board, and to screen readers.

import { cardName, cardsOf, FACE_DOWN } from "../board/names.js";
import { byId } from "./dom.js";

/** @import { Board } from "../board/board.js" */
/** @import { Game } from "./types.js" */

const SHOWN_MS = 6000;
const LINES_KEPT = 4;
const CARDS_NAMED = 5;
let fading = 0;

/**
 * @param {string} text
 * @param {"refusal" | "hint" | "note"} [tone] a hint stays until the next move
 */
export function say(text, tone = "note") {
  const line = byId("message");
  line.textContent = text;
  line.dataset.tone = tone;
  clearTimeout(fading);
  if (text && tone !== "hint") fading = setTimeout(() => say(""), SHOWN_MS);
}

/** @param {"refusal" | "hint"} tone takes back what was said in it */
export function hush(tone) {
  if (byId("message").dataset.tone === tone) say("");
}

/** @param {string} text is spoken and not shown */
export function announce(text) {
  const log = byId("announcements");
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
}

/**
 * @param {Board} board
 * @param {string} move
 * @param {Game} game in which it is legal
 */
export function describeMove(board, move, game) {
  const [card, partner] = cardsOf(move).map(cardName);
  if (!card) return move[0].toUpperCase() + move.slice(1);
  if (partner) return `${card} with ${partner}`;
  return `${card} to ${board.piles.get(game.effects[move]?.shifts[0][1])?.name ?? "its place"}`;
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
    return now.some((card) => named.includes(card)) ? [] : [`${cardName(top)} on ${name}`];
  });
  return [
    describeMove(board, move, before),
    ...(news.length > CARDS_NAMED ? [`${news.length} piles changed`] : news),
    ...(after.score === before.score ? [] : [`Score ${after.score}`]),
  ].join(". ");
}
