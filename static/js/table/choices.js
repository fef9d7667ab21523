// The moves that a position offers: from the server's list or, until that comes, from what fits.

import { cardsOf, FACE_DOWN } from "../board/names.js";
import { symbolOf } from "../common/card-symbols.js";
import { _ } from "../common/messages.js";
import { partnersOf, pilesWith, placesFor } from "./fits.js";

/** @import { Piles } from "../board/types.js" */
/** @import { Held, Position, Refusal, Traits } from "./types.js" */
/** @typedef {{move: string, target: string, obvious: boolean}} Choice */

/** @type {Record<string, number>} */
const APPEAL = { foundation: 6, waste: 6, discard: 6, tableau: 3, reserve: 2, cell: 1 };

/** @param {string} move */
export const isPair = (move) => move.includes("+");

/** @param {string} move */
export const isStep = (move) => move === "undo" || move === "redo";

/**
 * A pair may name either card first.
 * @param {string} one
 * @param {string | null} other
 */
export const isSameMove = (one, other) =>
  one === other || one.split("+").reverse().join("+") === other;

/**
 * @param {Piles} piles
 * @param {string} card
 */
export const pileOf = (piles, card) => Object.keys(piles).find((id) => piles[id].includes(card));

/**
 * A card's moves, each with the pile to put it on: for a pair, its partner's.
 * @param {Position} position
 * @param {Traits} traits
 * @param {string} card
 * @returns {Choice[]}
 */
export function choicesOf({ piles, effects }, traits, card) {
  const pile = card !== FACE_DOWN && pileOf(piles, card);
  if (!pile) return [];
  if (!effects) return fitting(piles, traits, { pile, card });
  return Object.entries(effects).flatMap(([move, { shifts, obvious = false }]) => {
    if (!move.includes(card) || !cardsOf(move).includes(card)) return [];
    // Any further shifts follow from the move, such as a finished run that leaves.
    const [[source, target], partner] = shifts;
    return [
      { move, obvious, target: !isPair(move) ? target : source === pile ? partner[0] : source },
    ];
  });
}

/**
 * @param {Piles} piles
 * @param {Traits} traits
 * @param {Held} held
 * @returns {Choice[]}
 */
function fitting(piles, traits, held) {
  const places = placesFor(piles, traits, held);
  const appeals = places.map((target) => appealOf(piles, traits, held, target));
  const isOpen = traits.names_foundations && appeals.filter(Boolean).length > 1;
  const best = isOpen ? -1 : appeals.indexOf(Math.max(1, ...appeals));
  return [...places, ...partnersOf(piles, traits, held)].map((target, index) => ({
    move: attempt(piles, traits, held.card, target),
    target,
    obvious: index === best,
  }));
}

/**
 * Ranks places as the server does for `obvious`, which 0 never is.
 * @param {Piles} piles
 * @param {Traits} traits
 * @param {Held} held
 * @param {string} target
 */
function appealOf(piles, traits, { pile, card }, target) {
  const { roles, undo, fits, prefers_suit: prefersSuit } = traits;
  const [appeal, top] = [APPEAL[roles[target]], piles[target].at(-1)];
  if (appeal === APPEAL.foundation) return appeal;
  if (roles[pile] === "foundation" || !undo || traits.names_foundations) return 0;
  if (top) return prefersSuit && top[1] === card[1] ? 5 : 4;
  return roles[pile] === roles[target] && piles[pile][0] === card && !fits.judges[pile] ? 0 : appeal;
}

/**
 * Tells a card's places apart: empty piles of one kind are the same place.
 * @param {Piles} piles
 * @param {Traits} traits
 * @param {string} pile
 */
export const placeOf = (piles, traits, pile) => (piles[pile].length ? pile : kindOf(traits, pile));

/**
 * @param {Traits} traits
 * @param {string} pile
 */
const kindOf = ({ equal }, pile) => equal.find((group) => group.includes(pile)) ?? pile;

/**
 * Whether there is nothing to choose. Equal places count as one, and the card's own as none.
 * @param {Piles} piles
 * @param {Traits} traits
 * @param {Held} held
 * @param {Choice[]} choices
 */
export function hasOnePlace(piles, traits, held, choices) {
  const places = new Set(choices.map(({ target }) => placeOf(piles, traits, target)));
  if (piles[held.pile][0] === held.card) places.delete(kindOf(traits, held.pile));
  return places.size === 1;
}

/**
 * Whether just one of a card's places is of its own suit, in a game where that is the best place.
 * @param {Piles} piles
 * @param {Traits} traits
 * @param {Held} held
 * @param {Choice[]} choices
 */
export function hasOneInSuit(piles, traits, { card }, choices) {
  const inSuit = choices.filter(({ target }) => piles[target].at(-1)?.[1] === card[1]);
  return traits.prefers_suit && inSuit.length === 1;
}

/**
 * A pile as a move's text names it. In most games any foundation stands for the one that takes the card.
 * @param {Traits} traits
 * @param {string} pile
 */
export const written = ({ roles, names_foundations: isNamed }, pile) =>
  roles[pile] === "foundation" && !isNamed ? "f" : pile;

/**
 * @param {Choice[]} choices
 * @param {Traits} traits
 * @param {string} pile
 */
export function choiceOnto(choices, traits, pile) {
  return choices.find(({ target }) => written(traits, target) === written(traits, pile));
}

/**
 * The cards that can go to a pile, each with its move.
 * @param {Position} position
 * @param {Traits} traits
 * @param {string} pile
 */
export const comersTo = (position, traits, pile) =>
  traits.sources.flatMap((source) => {
    const card = position.piles[source].at(-1) ?? FACE_DOWN;
    const choice = choiceOnto(choicesOf(position, traits, card), traits, pile);
    return choice ? [{ source, card, choice }] : [];
  });

/**
 * The move that putting a card on a pile would be, legal or not.
 * @param {Piles} piles
 * @param {Traits} traits
 * @param {string} card
 * @param {string} pile
 */
export function attempt(piles, traits, card, pile) {
  const [partner] = cardsOf(piles[pile].at(-1) ?? "");
  const pairs = traits.pairs && partner && !traits.targets.includes(pile);
  return pairs ? `${card}+${partner}` : `${card}-${written(traits, pile)}`;
}

/**
 * Why the stock cannot be turned, if it cannot.
 * @param {Position} position
 * @param {Traits} traits
 * @param {string} move a draw or a redeal
 * @returns {Refusal | undefined}
 */
export function turnRefusal(position, traits, move) {
  const { piles, marks, effects } = position;
  if (effects && move in effects) return undefined;
  const { filled, forced } = traits.fits;
  const [stock] = pilesWith(traits, "stock");
  const sizes = filled.map((pile) => piles[pile].length);
  const canFill = sizes.reduce((sum, size) => sum + size, 0) >= sizes.length;
  if (move === "draw" && sizes.includes(0) && canFill) {
    return { message: _("Put a card in every empty column before you deal.") };
  }
  if (effects && marks[stock]?.[1] === "spent") return { message: _("The stock is spent.") };
  const hasMove = (/** @type {string} */ pile) =>
    choicesOf(position, traits, piles[pile].at(-1) ?? FACE_DOWN).length > 0;
  const hasCards = Boolean(piles[stock]?.length);
  const isRefused = effects || forced.some(hasMove) || hasCards !== (move === "draw");
  return isRefused ? illegal(move) : undefined;
}

/**
 * @param {string} move that the position does not offer
 * @returns {Refusal}
 */
export function illegal(move) {
  const [card] = cardsOf(move);
  const about = { move };
  if (card) return { message: _("The {card} cannot go there.", { card: symbolOf(card) }), about };
  return { message: move === "draw" ? _("You cannot draw now.") : _("You cannot redeal now."), about };
}
