// Cards and piles in words.

export const FACE_DOWN = "##";

/** @type {Record<string, string>} */
const RANKS = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
/** @type {Record<string, string>} */
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<string, string>} */
const PILES = { s: "stock", w: "waste", x: "discards", f: "foundation", c: "cell", r: "reserve" };
/** @type {Record<string, string>} */
const FANS = { down: "column", right: "row" };

/** @param {string} card */
export function cardName(card) {
  return card === FACE_DOWN
    ? "face-down card"
    : `${RANKS[card[0]] ?? card[0]} of ${SUITS[card[1]]}`;
}

/** @param {import("./types.js").Slot} slot */
export function pileName({ pile, fan }) {
  return `${PILES[pile[0]] ?? FANS[fan] ?? "pile"} ${pile.slice(1)}`.trim();
}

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
    cards.length ? `${cards.length} ${cards.length === 1 ? "card" : "cards"}` : "empty",
    isMixed && `${hidden} face down`,
    state !== "caption" && state,
    (state || !cards.length) && text,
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
  return move.match(/[2-9TJQKA][CDHS]/g) ?? [];
}
