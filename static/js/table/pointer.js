// Mouse, finger and pen: from presses on the board to taps and drops.

import { FACE_DOWN } from "../board/names.js";
import { pilesUnder } from "./dropping.js";

/** @import { Card } from "../board/card.js" */
/** @import { Spot } from "../board/types.js" */
/** @import { Surface } from "./surface.js" */

/**
 * @typedef {object} Press
 * @property {PointerEvent} start
 * @property {Spot | undefined} spot
 * @property {Card | undefined} card the one that was pressed
 * @property {Card[]} cards those that would come along
 * @property {{x: number, y: number}[]} origins where each of them lay
 * @property {boolean} holds whether the cards follow the pointer
 * @property {boolean} hasLeft once it has gone too far for a tap, it never is one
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

/** @param {Surface} table */
export function listenToPointer(table) {
  const { board } = table;
  const { element } = board;
  /** @type {Map<number, Press>} two thumbs overlap, and each of them counts */
  const presses = new Map();
  /** @type {PointerEvent | undefined} */
  let firstTap;
  let clicks = 0;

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

  /** Whether the pressed cards are still as they were: an answer can move them at any time. */
  const isIntact = (/** @type {Press} */ { card, cards, spot }) =>
    (!card || card.pile === spot?.pile) &&
    cards.every(({ pile, text }) => pile === spot?.pile && text !== FACE_DOWN);

  const isCarrying = () => [...presses.values()].some(({ holds }) => holds);

  /** @param {Press} press */
  function letGo(press) {
    presses.delete(press.start.pointerId);
    if (!press.holds) return;
    board.release(press.cards);
    if (press.hasLeft) table.carry(undefined);
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const spot = board.spotNear(event, (near) => table.isPromising(near));
    const from = spot && spot.index >= 0 && !table.turnsStock(spot) ? spot : undefined;
    const above = (from && board.piles.get(from.pile)?.cards.slice(from.index)) ?? [];
    const [card] = above;
    const cards = card && card.text !== FACE_DOWN && table.canLift(card.pile) ? above : [];
    const origins = cards.map(({ x, y }) => ({ x, y }));
    const press = { start: event, spot, card, cards, origins, holds: false, hasLeft: false };
    presses.set(event.pointerId, press);
    element.setPointerCapture(event.pointerId);
  });

  element.addEventListener("mousedown", (event) => (clicks = event.detail));

  element.addEventListener("pointermove", (event) => {
    const press = presses.get(event.pointerId);
    if (!press?.cards.length) return;
    if (!isIntact(press)) return letGo(press);
    const { start, cards, origins } = press;
    const away = distance(event, start);
    // One hand carries cards at a time.
    press.holds ||= away >= DRAG_FROM && !isCarrying();
    if (!press.holds) return;
    if (!press.hasLeft && away >= SLOPPY_TAP) {
      press.hasLeft = true;
      table.carry({ pile: cards[0].pile, card: cards[0].text });
    }
    cards.forEach((card, index) =>
      card.hold({
        x: origins[index].x - card.x + event.clientX - start.clientX,
        y: origins[index].y - card.y + event.clientY - start.clientY,
      }),
    );
  });

  // Chromium takes a quick drag for a fling though nothing scrolls, and spends the next tap on
  // stopping it.
  element.addEventListener(
    "touchmove",
    (event) => event.cancelable && isCarrying() && event.preventDefault(),
    { passive: false },
  );

  element.addEventListener("pointerup", (event) => {
    const press = presses.get(event.pointerId);
    if (!press) return;
    const { start, spot, cards, hasLeft } = press;
    if (isIntact(press) && hasLeft) {
      const { left, top } = element.getBoundingClientRect();
      const onto = pilesUnder(board, cards[0], { x: event.clientX - left, y: event.clientY - top });
      const [{ pile, text: card }] = cards;
      if (onto.length) table.enter({ kind: "drop", pile, card, onto });
      firstTap = undefined;
    } else if (isIntact(press) && (distance(event, start) < SLOPPY_TAP || table.turnsStock(spot))) {
      table.tap(spot, { again: isSecondTap(event) });
    }
    letGo(press);
  });

  element.addEventListener("lostpointercapture", ({ pointerId }) => {
    const press = presses.get(pointerId);
    if (press) letGo(press);
  });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("blur", () => presses.forEach(letGo));
  addEventListener("keydown", (event) => event.key === "Escape" && presses.forEach(letGo));
  // Assistive technology clicks without a pointer.
  element.addEventListener("click", (event) => {
    if (event.detail === 0) table.tap(board.spotOf(event.target));
  });
}
