// Mouse, finger and pen: from presses on the board to taps and drops.

import { FACE_DOWN } from "../board/names.js";
import { pilesUnder } from "./dropping.js";

/** @import { Card } from "../board/card.js" */
/** @import { Spot } from "../board/types.js" */
/** @import { Table } from "./table.js" */

/**
 * @typedef {object} Press
 * @property {PointerEvent} start
 * @property {Spot | undefined} spot
 * @property {Card[]} cards those that would come along
 * @property {{x: number, y: number}[]} origins where each of them lay
 * @property {boolean} isDrag
 */

// In pixels.
const DRAG_FROM = 5;
const SLOPPY_TAP = 12;
const DOUBLE_TAP = { pixels: 20, milliseconds: 350 };

/**
 * @param {MouseEvent} one
 * @param {MouseEvent} other
 */
const distance = (one, other) =>
  Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

/** @param {Table} table */
export function listenToPointer(table) {
  const { board } = table;
  const { element } = board;
  /** @type {Press | undefined} */
  let press;
  /** @type {PointerEvent | undefined} */
  let firstTap;
  let clicks = 0;

  /** @param {Spot | undefined} spot */
  function liftable(spot) {
    if (!spot || spot.index < 0 || !table.canLift(spot.pile)) return [];
    const cards = board.piles.get(spot.pile)?.cards.slice(spot.index) ?? [];
    return cards[0].text === FACE_DOWN ? [] : cards;
  }

  /** @param {PointerEvent} event */
  function isSecondTap(event) {
    // For a mouse the system knows best what a double click is.
    if (event.pointerType === "mouse") return clicks > 0 && clicks % 2 === 0;
    const isSecond =
      firstTap !== undefined &&
      event.timeStamp - firstTap.timeStamp < DOUBLE_TAP.milliseconds &&
      distance(event, firstTap) < DOUBLE_TAP.pixels;
    firstTap = isSecond ? undefined : event;
    return isSecond;
  }

  /** Whether the pressed cards are still where they were: an answer can move them at any time. */
  const isIntact = (/** @type {Press} */ { cards, spot }) =>
    cards.every((card) => card.pile === spot?.pile && card.text !== FACE_DOWN);

  function letGo() {
    if (press?.isDrag) {
      board.release(press.cards);
      table.carry(undefined);
    }
    press = undefined;
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || press?.isDrag) return;
    // Two thumbs drumming on the stock overlap, and each of them counts.
    if (press?.spot?.pile === "s") table.tap(press.spot, { again: false });
    const spot = board.spotOf(event.target);
    const cards = liftable(spot);
    const origins = cards.map(({ x, y }) => ({ x, y }));
    press = { start: event, spot, cards, origins, isDrag: false };
    element.setPointerCapture(event.pointerId);
  });

  element.addEventListener("mousedown", (event) => (clicks = event.detail));

  element.addEventListener("pointermove", (event) => {
    if (press?.start.pointerId !== event.pointerId || !press.cards.length) return;
    if (!isIntact(press)) return letGo();
    const { start, cards, origins } = press;
    if (!press.isDrag) {
      if (distance(event, start) < DRAG_FROM) return;
      press.isDrag = true;
      table.carry({ pile: cards[0].pile, card: cards[0].text });
    }
    cards.forEach((card, index) =>
      card.hold({
        x: origins[index].x - card.x + event.clientX - start.clientX,
        y: origins[index].y - card.y + event.clientY - start.clientY,
      }),
    );
  });

  element.addEventListener("pointerup", (event) => {
    if (press?.start.pointerId !== event.pointerId) return;
    const { start, spot, cards, isDrag } = press;
    if (distance(event, start) < SLOPPY_TAP || (!isDrag && spot?.pile === "s")) {
      if (isIntact(press)) table.tap(spot, { again: isSecondTap(event) });
    } else if (isDrag && isIntact(press)) {
      const { left, top } = element.getBoundingClientRect();
      const onto = pilesUnder(board, cards[0], { x: event.clientX - left, y: event.clientY - top });
      if (onto.length)
        table.enter({ kind: "drop", pile: cards[0].pile, card: cards[0].text, onto });
      firstTap = undefined;
    }
    letGo();
  });

  element.addEventListener("lostpointercapture", ({ pointerId }) => {
    if (press?.start.pointerId === pointerId) letGo();
  });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("blur", letGo);
  addEventListener("keydown", (event) => event.key === "Escape" && letGo());
  // Assistive technology clicks without a pointer.
  element.addEventListener("click", (event) => {
    if (event.detail === 0) table.tap(board.spotOf(event.target));
  });
}
