// Reading the server's list of legal moves.

import { cardsOf } from "../board/names.js";

/** @import { Game, Traits } from "./types.js" */
/** @typedef {{pile: string, card: string}} Held a card and the pile that it is in */
/** @typedef {{move: string, target: string, obvious: boolean}} Choice */

/**
 * A card's legal moves, each with the pile to put it on: for a pair, its partner's.
 * @param {Game} game
 * @param {Held} held
 * @returns {Choice[]}
 */
export function choicesOf(game, { pile, card }) {
  return Object.entries(game.effects).flatMap(([move, { shifts, obvious = false }]) => {
    const own = shifts.find(([source]) => source === pile);
    if (!own || !cardsOf(move).includes(card)) return [];
    const partner = shifts.find((shift) => shift !== own);
    return [{ move, target: partner ? partner[0] : own[1], obvious }];
  });
}

/**
 * A pile as a move's text names it: any foundation stands for the one that takes the card.
 * @param {string} pile
 */
export const written = (pile) => (pile.startsWith("f") ? "f" : pile);

/**
 * @param {Choice[]} choices
 * @param {string} pile
 */
export function choiceOnto(choices, pile) {
  return choices.find(({ target }) => written(target) === written(pile));
}

/**
 * The move that putting a card on a pile would be, to learn from the server why it is not legal.
 * @param {Game} game
 * @param {Traits} traits
 * @param {string} card
 * @param {string} pile
 */
export function attempt(game, traits, card, pile) {
  const [partner] = cardsOf(game.piles[pile].at(-1) ?? "");
  const isPair = traits.pairs && partner && !traits.targets.includes(pile);
  return isPair ? `${card}+${partner}` : `${card}-${written(pile)}`;
}
