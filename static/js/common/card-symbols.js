// Cards in text. The server and our own messages write a card as 7♥ or Q♠. On the page it becomes
// a small symbol, which a screen reader speaks by its name.

import { _, pgettext } from "./messages.js";

const SUITS = "CDHS";
const PIPS = "♣♦♥♠";
const CARD = /((?:10|[2-9AJQK])[♣♦♥♠])\uFE0E?/;

/** @type {Record<string, string>} */
const LETTERS = {
  // Translators: the letter in the corner of an Ace in your country's packs.
  A: pgettext("card letter", "A"),
  // Translators: the letter in the corner of a Jack.
  J: pgettext("card letter", "J"),
  // Translators: the letter in the corner of a Queen.
  Q: pgettext("card letter", "Q"),
  // Translators: the letter in the corner of a King.
  K: pgettext("card letter", "K"),
};
/** @type {Record<string, string>} */
const RANKS = {
  A: pgettext("rank", "Ace|a=an Ace|plural=Aces"),
  T: "10",
  J: pgettext("rank", "Jack|a=a Jack|plural=Jacks"),
  Q: pgettext("rank", "Queen|a=a Queen|plural=Queens"),
  K: pgettext("rank", "King|a=a King|plural=Kings"),
};
/** @type {Record<string, (rank: string) => string>} */
const NAMES = {
  C: (rank) => _("{rank} of clubs", { rank }),
  D: (rank) => _("{rank} of diamonds", { rank }),
  H: (rank) => _("{rank} of hearts", { rank }),
  S: (rank) => _("{rank} of spades", { rank }),
};

/** @param {string} card as the API writes it: `TH` */
export const spokenName = ([rank, suit]) => NAMES[suit](RANKS[rank] ?? rank);

/**
 * A card as the argument of a message.
 * @param {string} card
 */
export const symbolOf = ([rank, suit]) => (rank === "T" ? "10" : rank) + PIPS[SUITS.indexOf(suit)];

/** @param {string} symbol */
const cardOf = (symbol) => symbol.replace("10", "T")[0] + SUITS[PIPS.indexOf(symbol.slice(-1))];

/**
 * Keeps a phone from drawing a suit as an emoji.
 * @param {string} text
 */
const asText = (text) => text.replace(/([♣♦♥♠])\uFE0E?/g, "$1\uFE0E");

/** @param {string} text */
const inLocalLetters = (text) => text.replace(/^[AJQK]$|[AJQK](?=[♣♦♥♠])/g, (letter) => LETTERS[letter]);

/** Whether the player's cards have the letters of the page's language. */
export const hasLocalLetters = () => document.documentElement.dataset.localLetters === "true";

/**
 * For where no element can stand: with the letters that the player's cards have.
 * @param {string} text with cards, or a rank alone
 */
export const lettered = (text) => asText(hasLocalLetters() ? inLocalLetters(text) : text);

/**
 * For a label that is only heard.
 * @param {string} text
 */
export const spoken = (text) =>
  text.split(CARD).map((part, index) => (index % 2 ? spokenName(cardOf(part)) : part)).join("");

/**
 * The name is its only text, since not every screen reader speaks a label in a live region.
 * @param {string} symbol
 */
function elementOf(symbol) {
  const [whole, face, name] = [0, 1, 2].map(() => document.createElement("span"));
  const card = cardOf(symbol);
  whole.className = "card-symbol";
  face.setAttribute("aria-hidden", "true");
  Object.assign(face.dataset, { suit: card[1], plain: asText(symbol), local: asText(inLocalLetters(symbol)) });
  Object.assign(name, { className: "visually-hidden", textContent: spokenName(card) });
  whole.append(face, name);
  return whole;
}

/**
 * @param {string} text
 * @returns {Node | string} in one piece, so that a flex box does not take it apart
 */
export function withSymbols(text) {
  const parts = text.split(CARD);
  if (parts.length === 1) return text;
  const line = document.createElement("span");
  line.append(...parts.map((part, index) => (index % 2 ? elementOf(part) : part)));
  return line;
}

/**
 * Shows a text that may name cards. The same text is left alone, or it would be spoken again.
 * @param {Element} element
 * @param {string} text
 */
export function showText(element, text) {
  if (element.textContent !== spoken(text)) element.replaceChildren(...(text ? [withSymbols(text)] : []));
}
