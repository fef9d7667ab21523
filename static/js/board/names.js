// Cards, piles and moves in words.

import { spoken, spokenName, symbolOf } from "../common/card-symbols.js";
import { _, ngettext, pgettext } from "../common/messages.js";

export const FACE_DOWN = "##";

/** @type {Record<string, (number: string) => string>} by role, and for the tableau by fan */
const PILES = {
  down: (number) => _("column {number}", { number }),
  right: (number) => _("row {number}", { number }),
  // Translators: where a card lies in Gaps, which has four rows of thirteen places.
  place: (number) => _("row {row}, place {place}", { row: Math.ceil(+number / 13), place: +number % 13 || 13 }),
  tableau: (number) => _("pile {number}", { number }),
  foundation: (number) => _("foundation {number}", { number }),
  cell: (number) => _("cell {number}", { number }),
  reserve: (number) => _("reserve {number}", { number }),
  stock: () => pgettext("pile", "stock"),
  waste: () => pgettext("pile", "waste"),
  discard: () => pgettext("pile", "discards"),
};
/** @type {Record<string, string>} */
const STATES = {
  // Translators: spoken after a pile's name, as are the next three. Other cards lie on this one.
  covered: pgettext("state of a pile", "covered"),
  // Translators: it is complete, and turned face down.
  closed: pgettext("state of a pile", "closed"),
  // Translators: the stock is empty, and the waste can be turned over.
  redeal: pgettext("state of a pile", "redeal"),
  // Translators: the stock is empty for good.
  spent: pgettext("state of a pile", "spent"),
  // Translators: spoken after a place's name in Gaps. It is empty, and no card can go there now.
  dead: pgettext("state of a pile", "blocked"),
  // Translators: spoken after a place's name in Gaps. Its card lies where it belongs.
  ordered: pgettext("state of a pile", "in order"),
};
/** @type {Record<string, string>} */
const MOVES = {
  // Translators: an entry in a list of moves, as are the next five: turning cards from the stock.
  draw: pgettext("move", "Draw"),
  redeal: pgettext("move", "Redeal"),
  undo: pgettext("move", "Undo"),
  redo: pgettext("move", "Redo"),
  resign: pgettext("move", "Resign"),
  finish: pgettext("move", "Finish"),
};

/**
 * A card without its copy: twins look and sound the same.
 * @param {string} card
 */
export const faceOf = (card) => card.slice(0, 2);

/** @param {string} card */
export const cardName = (card) => (card === FACE_DOWN ? _("face-down card") : spokenName(card));

/**
 * @param {string} pile
 * @param {import("./types.js").Role} role
 * @param {string} fan
 */
export const pileName = (pile, role, fan) => ((role === "tableau" && PILES[fan]) || PILES[role])(pile.slice(1));

/**
 * @param {string} name
 * @param {string[]} cards
 * @param {[string, string]} mark
 */
export function describePile(name, cards, [text, state]) {
  const hidden = cards.filter((card) => card === FACE_DOWN).length;
  const isMixed = hidden > 0 && hidden < cards.length;
  return [
    name,
    cards.length ? ngettext("{count} card", "{count} cards", cards.length) : pgettext("state of a pile", "empty"),
    // Translators: so many of a pile's cards.
    isMixed && _("{count} face down", { count: hidden }),
    STATES[state],
    // Translators: how many more rows of cards the stock can deal, as in Spider.
    state === "deals" && ngettext("{count} deal left", "{count} deals left", Number(text)),
    // Translators: spoken. What a pile takes next: a rank, such as 7 or Q, or a card.
    state === "needs" && spoken(_("needs {card}", { card: text })),
    !["count", "deals", "needs"].includes(state) && (state || !cards.length) && spoken(text),
  ]
    .filter(Boolean)
    .join(", ");
}

/**
 * The cards that a move's text names.
 * @param {string} move
 * @returns {string[]}
 */
export function cardsOf(move) {
  return move.match(/[2-9TJQKA][CDHS]\d?/g) ?? [];
}

/**
 * @param {import("./board.js").Board} board
 * @param {string} move
 * @param {string} [target] the pile that it goes to, where the text says only `f`
 * @param {string} [source] the pile that it leaves, where that tells twins apart
 */
export function describeMove({ piles }, move, target = move.split("-")[1], source = "") {
  const [card, partner] = cardsOf(move).map(symbolOf);
  if (!card) return MOVES[move] ?? move;
  // Translators: a move, in which two cards leave as a pair.
  if (partner) return _("{card} with {partner}", { card, partner });
  const pile = piles.get(target)?.name ?? pgettext("pile", "foundation");
  const from = piles.get(source)?.name;
  // Translators: a move. The piles are undeclined names, such as "column 3".
  if (from) return _("{card} from {source} to {pile}", { card, source: from, pile });
  // Translators: a move. The pile is an undeclined name, such as "column 3".
  return _("{card} to {pile}", { card, pile });
}
