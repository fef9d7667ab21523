// One drawn pile: its place on the felt, its cards, and the notes on it.

import { hasLocalLetters, lettered } from "../common/card-symbols.js";
import { _, ngettext, pgettext } from "../common/messages.js";
import { div, setAttribute, setBox } from "./card.js";
import { spread } from "./geometry.js";
import { isRow } from "./layouts.js";
import { cardName, describePile, FACE_DOWN, pileName } from "./names.js";

/** @import { Card } from "./card.js" */
/** @import { CardSize, Place } from "./geometry.js" */
/** @import { Role } from "./types.js" */

const EDGE = 3;
// Translators: turns a card from the stock. It is written on half a card's width: about 6 letters.
const DRAW = pgettext("on a pile", "Draw");
// Translators: cards that are out of play. It is written on a card: about 6 letters.
const OUT = pgettext("on a pile", "Out");
/** @type {Partial<Record<Role, string>>} */
const LABELS = {
  // Translators: an empty cell, as in FreeCell. It is written on a card: about 6 letters.
  cell: pgettext("on a pile", "Free"),
  discard: OUT,
};

/**
 * Of the longest word, in letters, so that the style can shrink it to fit a card.
 * @param {string} words
 */
const widthOf = (words) => Math.max(...words.replace(/[\u3000-\u9fff]/g, "ww").split(" ").map(({ length }) => length));

export class Pile {
  element = div("pile");
  /** What shows, and takes focus, when there is no card. */
  base = this.element.appendChild(div("pile-base"));
  #note = this.element.appendChild(div("pile-note"));
  /** @type {Card[]} */
  cards = [];
  state = "";
  /** What its cards cover. */
  box = { x: 0, y: 0, width: 0, height: 0 };
  #laid = "";

  /**
   * @param {string} id
   * @param {Role} role
   * @param {Place} place
   * @param {"button" | "img"} ariaRole of its cards
   */
  constructor(id, role, place, ariaRole) {
    this.id = id;
    this.place = place;
    this.role = role;
    this.ariaRole = ariaRole;
    this.name = pileName(id, role, place.slot.fan);
    Object.assign(this.element.dataset, { pile: id, role });
    this.element.setAttribute("role", "group");
    this.base.setAttribute("role", ariaRole);
    this.#note.setAttribute("aria-hidden", "true");
  }

  /** Whether there is nothing of it to see. */
  get isGone() {
    return !this.cards.length && !this.place.slot.outline;
  }

  /**
   * @param {Card[]} cards
   * @param {[string, string]} mark
   * @param {number} dimmed
   * @param {CardSize} size
   */
  lay(cards, mark, dimmed, size) {
    const { slot, room } = this.place;
    const texts = cards.map((card) => card.text);
    // A move changes two piles or so.
    const laid = JSON.stringify([this.place, texts, mark, dimmed, size, hasLocalLetters()]);
    if (laid === this.#laid && cards.every((card, index) => card === this.cards[index])) return;
    this.#laid = laid;
    const boxes = spread(this.place, texts, size);
    const isArc = slot.fan === "arc";
    const last = boxes.at(-1) ?? this.place;
    const width = isRow(slot) || slot.handle || isArc ? room.width : last.x - room.x + size.width;
    this.cards = cards;
    this.state = mark[1];
    const lowest = Math.max(last.y, ...boxes.map(({ y }) => y));
    this.box = { ...room, width, height: lowest - room.y + size.height };

    setBox(this.element, this.box, { x: 0, y: 0 });
    const kinds = {
      "pile-row": isRow(slot),
      "pile-arc": isArc,
      "pile-place": slot.fan === "place",
      "pile-folded": Boolean(slot.folded),
      "pile-handle": slot.handle,
      "pile-empty": !cards.length,
      "pile-gone": this.isGone,
      "pile-bare": !slot.outline,
      "pile-deep": slot.fan !== "down" && boxes[1]?.depth > 0,
    };
    for (const [name, is] of Object.entries(kinds)) this.element.classList.toggle(name, is);
    setAttribute(this.element, "data-state", this.state);
    this.#write(texts, mark);

    cards.forEach((card, index) => {
      const { element } = card;
      const box = boxes[index];
      // The base comes first.
      const present = this.element.children[index + 1];
      if (present !== element) this.element.insertBefore(element, present);
      Object.assign(card, { pile: this.id, index, ...box });
      // The card that has just been covered keeps an edge to be pressed by.
      const isEdge = box.depth === 1 && index === cards.length - 2;
      setBox(element, isEdge ? { ...box, y: box.y - EDGE, height: EDGE } : box, room);
      card.body.style.top = isEdge ? `${EDGE}px` : "";
      // From the middle of its arc, in card widths.
      const offset = isArc ? (box.x - (boxes[0].x + last.x) / 2) / size.width : 0;
      element.style.setProperty("--arc", offset ? offset.toFixed(2) : null);
      element.classList.toggle("buried", box.depth > 0);
      element.classList.toggle("at-fold", Boolean(slot.folded) && boxes[index + 1]?.x > box.x);
      const isFaceUp = card.text !== FACE_DOWN;
      const isTop = index === cards.length - 1;
      element.classList.toggle("dimmed", isFaceUp && !isTop && index < dimmed);
      const isSpoken = isTop || (isFaceUp && !box.depth);
      setAttribute(element, "data-card", isFaceUp && card.text);
      setAttribute(element, "role", this.ariaRole);
      setAttribute(element, "aria-label", cardName(card.text));
      setAttribute(element, "aria-hidden", !isSpoken && "true");
    });
  }

  /**
   * @param {string[]} texts
   * @param {[string, string]} mark
   */
  #write(texts, mark) {
    const [text, state] = mark;
    const { slot } = this.place;
    const label = describePile(this.name, texts, mark);
    const hasBase = slot.handle || (!texts.length && slot.outline);
    setAttribute(this.element, "aria-label", label);
    setAttribute(this.element, "aria-hidden", this.isGone && "true");
    const isWanting = state === "needs" && !texts.length;
    const isButton = slot.handle && texts.length > 0;
    setAttribute(this.base, "aria-label", isButton ? DRAW : label);
    setAttribute(this.base, "aria-hidden", !hasBase && "true");
    setAttribute(this.base, "data-text", isButton ? DRAW : (LABELS[this.role] ?? ((!state || isWanting) && lettered(text))));

    const isCounted = this.role === "stock" || (slot.fan === "peek" && texts.length > 1);
    const count = isCounted && texts.length > 0 && `${texts.length}`;
    const isNumber = state === "count" || state === "deals";
    // A foundation's cards hide the rank that it starts from. An Ace goes without saying.
    const base = this.role === "foundation" && !state && texts.length && /^[\dJQK]+/.exec(text);
    // Translators: the rank that a foundation starts from, such as 7 or Q. It is written on a card.
    const from = base && _("from {rank}", { rank: lettered(base[0]) });
    const caption = from || (state === "needs" ? !isWanting && `→ ${lettered(text)}` : !isNumber && state && state !== "closed" && text);
    setAttribute(this.#note, "data-count", isNumber ? texts.length > 0 && text : count);
    // Translators: how many more rows of cards the stock can deal. It is written on a card.
    const deals = state === "deals" && ngettext("{count} deal", "{count} deals", Number(text));
    setAttribute(this.#note, "data-deals", deals);
    const words = deals || (isButton ? DRAW : LABELS[this.role]);
    if (words) this.element.style.setProperty("--letters", `${widthOf(words)}`);
    const isOut = this.role === "discard" && texts.length > 0;
    setAttribute(this.#note, "data-text", caption ? lettered(caption) : isOut && OUT);
  }
}
