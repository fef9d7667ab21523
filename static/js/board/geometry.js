// From a layout's grid to pixels. No DOM here.

import { FACE_DOWN } from "./names.js";

/** @import { Box, Layout, Piles, Slot } from "./types.js" */

/**
 * A slot in pixels. `x` and `y` are its first card's; `room` is all that the pile may cover.
 * @typedef {{slot: Slot, x: number, y: number, room: Box}} Place
 * @typedef {{width: number, height: number}} Size
 * @typedef {{card: Size, places: Place[]}} Plan
 */

// In card widths.
const HEIGHT = 1.4;
const MARGIN = 0.08;
const UNIT = { x: 1 + MARGIN, y: HEIGHT + MARGIN };
const RIGHT_STEP = 0.76;
// In card heights. The tightest step still shows a card's whole index.
const FACE_UP_STEP = { tightest: 0.215, usual: 0.28 };
const FACE_DOWN_STEP = { tightest: 0.045, usual: 0.11 };
// In pixels.
const FINGER_STEP = 27;
const WIDEST_CARD = 210;
// How far spare room may push the slots apart.
const STRETCH = { x: 1.12, y: 1.2 };
// The first layout is the familiar one, so another must give clearly larger cards to replace it.
const WORTH_CHANGING = 1.1;

/** @param {Slot} slot */
const across = (slot) => (slot.fan === "right" || slot.handle ? slot.room : 1);
/** @param {Slot} slot */
const down = (slot) => (slot.fan === "down" ? slot.room : 1);
/** @param {Slot} slot */
const grows = (slot) => slot.fan === "down" && !slot.fanned;
/** @param {Slot} slot */
export const isRow = (slot) => slot.fan === "right" && !slot.fanned;

/** @param {Layout} layout */
function extent(layout) {
  return {
    columns: Math.max(...layout.map((slot) => slot.x + across(slot))),
    rows: Math.max(...layout.map((slot) => slot.y + down(slot))),
  };
}

/**
 * @param {Layout} layout
 * @param {Size} size
 */
function cardWidth(layout, size, extraRows = 0) {
  const { columns, rows } = extent(layout);
  const fitting = Math.min(
    size.width / columns / UNIT.x,
    size.height / (rows + extraRows) / UNIT.y,
  );
  return Math.max(1, Math.floor(Math.min(fitting, WIDEST_CARD)));
}

/** @param {Layout} layout */
function mirror(layout) {
  const { columns } = extent(layout);
  const rigid = layout.filter((slot) => slot.rigid).map((slot) => slot.x);
  const shift = columns - 1 - Math.max(...rigid) - Math.min(...rigid);
  return layout.map((slot) => ({
    ...slot,
    x: slot.rigid ? slot.x + shift : columns - slot.x - across(slot),
  }));
}

/**
 * Turns `peek` piles into downward fans, and moves the rows below them out of the way.
 * @param {Layout} layout
 * @param {Piles} piles
 * @returns {Layout}
 */
function fanOut(layout, piles) {
  /** @type {Map<number, number>} */
  const growth = new Map();
  for (const { pile, y } of layout.filter((slot) => slot.fan === "peek")) {
    const needed = Math.max(3, piles[pile].length - 1) * FACE_UP_STEP.tightest;
    growth.set(y, Math.max(growth.get(y) ?? 0, needed));
  }
  return layout.map((slot) => {
    const y = [...growth].reduce((sum, [row, more]) => sum + (row < slot.y ? more : 0), slot.y);
    if (slot.fan !== "peek") return { ...slot, y };
    return { ...slot, y, fan: "down", room: 1 + (growth.get(slot.y) ?? 0), fanned: Infinity };
  });
}

/**
 * Rows to add so that the longest column stays readable. In halves, so that cards seldom resize.
 * @param {Layout} layout
 * @param {Piles} piles
 */
function overflow(layout, piles) {
  const excess = layout.filter(grows).map((slot) => {
    const steps = piles[slot.pile].slice(0, -1).map((card) => stepOf(card).tightest);
    return 1 + sum(steps) * (HEIGHT / UNIT.y) - slot.room;
  });
  return Math.ceil(2 * Math.max(0, ...excess)) / 2;
}

/**
 * @param {Layout[]} layouts
 * @param {Piles} piles
 * @param {Size} size
 * @param {{mirrored: boolean, fannedOut: boolean}} options
 * @returns {Plan}
 */
export function plan(layouts, piles, size, { mirrored, fannedOut }) {
  const best = layouts
    .map((layout) => (fannedOut ? fanOut(layout, piles) : layout))
    .reduce((kept, next) =>
      cardWidth(next, size) > WORTH_CHANGING * cardWidth(kept, size) ? next : kept,
    );
  const layout = mirrored ? mirror(best) : best;
  const { columns, rows } = extent(layout);
  const width = cardWidth(layout, size, overflow(layout, piles));
  const card = { width, height: width * HEIGHT };

  // Spare height goes to the columns if there are any; otherwise it is shared out.
  const columnsEnd = Math.min(...layout.filter(grows).map((slot) => slot.y + slot.room));
  const hasColumns = Number.isFinite(columnsEnd);
  const unitX = Math.min(size.width / columns, width * UNIT.x * STRETCH.x);
  const unitY = Math.min(size.height / rows, width * UNIT.y * (hasColumns ? 1 : STRETCH.y));
  const spare = size.height - rows * unitY;
  const left = (size.width - columns * unitX + unitX - width) / 2;
  const top = (unitY - card.height + (hasColumns ? 0 : spare)) / 2;

  const places = layout.map((slot) => {
    const stride = isRow(slot) ? width * UNIT.x : unitX;
    const room = {
      x: Math.round(left + slot.x * unitX),
      y: Math.round(top + slot.y * unitY + (slot.y >= columnsEnd ? spare : 0)),
      width: (across(slot) - 1) * stride + width,
      height: (down(slot) - 1) * unitY + card.height + (grows(slot) ? spare : 0),
    };
    const x = slot.handle && mirrored ? Math.round(room.x + room.width - width) : room.x;
    return { slot, x, y: room.y, room };
  });
  return { card, places };
}

/** @param {string} card */
const stepOf = (card) => (card === FACE_DOWN ? FACE_DOWN_STEP : FACE_UP_STEP);
/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * How far each card but the last is from the next, in a downward fan.
 * @param {string[]} covered
 * @param {number} height of a card
 * @param {number} length that the steps may add up to
 */
function downwardSteps(covered, height, length) {
  const tight = covered.map((card) => stepOf(card).tightest * height);
  const loose = covered.map((card) => {
    const forFingers = card === FACE_DOWN ? 0 : Math.min(FINGER_STEP, 0.42 * height);
    return Math.max(stepOf(card).usual * height, forFingers);
  });
  if (sum(tight) > length) return tight.map((step) => (step * length) / sum(tight));
  const ease = Math.min(1, (length - sum(tight)) / (sum(loose) - sum(tight)));
  return tight.map((step, index) => step + ease * (loose[index] - step));
}

/**
 * Each card's corner, with the size of the part that the next card of a fan leaves showing.
 * @param {Place} place
 * @param {string[]} cards
 * @param {Size} card
 * @returns {(Box & {depth: number})[]}
 */
export function spread({ slot, x, y, room }, cards, card) {
  const isFan = slot.fan === "down" || slot.fan === "right";
  const fanned = isFan ? Math.min(slot.fanned || Infinity, cards.length) : 1;
  const first = cards.length - fanned;
  const covered = cards.slice(first, -1);
  const sideways = Math.min(RIGHT_STEP * card.width, (room.width - card.width) / covered.length);
  const steps =
    slot.fan === "down"
      ? downwardSteps(covered, card.height, room.height - card.height)
      : covered.map(() => sideways);
  let offset = 0;
  return cards.map((_, index) => {
    const step = steps[index - first] ?? 0;
    const start = Math.round(offset);
    offset += step;
    const showing = Math.round(offset) - start;
    const box = { x, y, ...card, depth: Math.max(0, first - index) };
    if (slot.fan === "down") return { ...box, y: y + start, height: showing || card.height };
    return { ...box, x: x + start, width: showing || card.width };
  });
}
