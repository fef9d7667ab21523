// What a move does to the table, as far as that can be told before the server answers.

import { cardsOf, FACE_DOWN } from "../board/names.js";
import { isPair, pileOf } from "./choices.js";
import { pilesWith, reachOf } from "./fits.js";

/** @import { Piles } from "../board/types.js" */
/** @import { Move, Position, Shift, Traits } from "./types.js" */

/**
 * A card that turns up stays face down, and autoplay is not foreseen.
 * @param {Position} position
 * @param {Traits} traits
 * @param {Move} move any but an undo or a redo
 * @returns {Position}
 */
export function after(position, traits, move) {
  const { marks, slots } = position;
  const effect = position.effects?.[move.move];
  const shifts = effect?.shifts ?? guess(position.piles, traits, move);
  const piles = shifted(effect?.piles ?? position.piles, traits, shifts);
  // What a pile needs goes by cards that may have moved.
  const isAsBefore = (/** @type {string} */ id) => `${piles[id]}` === `${position.piles[id]}`;
  const stillTrue = Object.entries(marks).filter(
    ([id, [, state]]) => !["needs", "dead"].includes(state) || [id, ...(traits.fits.judges[id] ?? [])].every(isAsBefore),
  );
  // Which run a move uncovers is for the rules to say.
  const dimmed = Object.entries(position.dimmed ?? {}).filter(([id, n]) => n < piles[id].length);
  return { piles, marks: Object.fromEntries(stillTrue), slots, dimmed: Object.fromEntries(dimmed) };
}

/**
 * @param {Piles} before
 * @param {Traits} traits
 * @param {Shift[]} shifts
 */
function shifted(before, traits, shifts) {
  const piles = { ...before };
  for (const [source, target, count, reversed] of shifts) {
    const cards = piles[source].slice(-count);
    if (reversed) cards.reverse();
    piles[source] = piles[source].slice(0, -count);
    const isHidden = traits.roles[target] === "stock";
    piles[target] = [...piles[target], ...(isHidden ? cards.map(() => FACE_DOWN) : cards)];
  }
  return piles;
}

/**
 * @param {Piles} piles
 * @param {Traits} traits
 * @param {Move} move
 * @returns {Shift[]}
 */
function guess(piles, traits, { move, target = "" }) {
  if (move === "draw") return traits.draw;
  if (move === "redeal") {
    return traits.draw.map(([stock, waste]) => [waste, stock, piles[waste].length, true]);
  }
  const place = isPair(move) ? pilesWith(traits, "discard")[0] : target;
  /** @type {Shift[]} */
  const own = cardsOf(move).flatMap((card) => {
    const pile = pileOf(piles, card);
    if (!pile || !place) return [];
    return [[pile, place, piles[pile].length - piles[pile].indexOf(card), false]];
  });
  return own.length ? [...own, ...following(shifted(piles, traits, own), traits, own[0])] : own;
}

/**
 * The cards that move by themselves once a shift is made.
 * @param {Piles} piles
 * @param {Traits} traits
 * @param {Shift} shift
 * @returns {Shift[]}
 */
function following(piles, traits, [source, target]) {
  const { refill, whole_run: run } = traits.fits;
  if (refill && traits.roles[source] === "tableau" && !piles[source].length) {
    return [[refill, source, 1, false]];
  }
  const done = [source, target].find((pile) => reachOf(piles, traits, pile) === run);
  const home = pilesWith(traits, "foundation").find((pile) => !piles[pile].length);
  return run && done && home ? [[done, home, run, false]] : [];
}

/**
 * @param {Piles} piles
 * @param {Traits} traits
 * @returns {string[]} the cards on the foundations
 */
export const cardsHome = (piles, traits) =>
  pilesWith(traits, "foundation").flatMap((pile) => piles[pile]);

/**
 * Whether every card lies where it was shown. One that was face down may have turned up since.
 * @param {Piles} piles
 * @param {Piles} shown
 */
export function isAsShown(piles, shown) {
  return Object.entries(shown).every(
    ([pile, cards]) =>
      cards.length === piles[pile].length &&
      cards.every((card, index) => card === FACE_DOWN || card === piles[pile][index]),
  );
}
