// From a layout's grid to pixels. No DOM here.

import { across, down, extent, fanOut, fold, grows, isRow, lowerStock, mirror, stockRow } from "./layouts.js";
import { FACE_DOWN } from "./names.js";

/** @import { Box, Layout, Look, Piles, Point, Roles, Slot } from "./types.js" */

/**
 * A slot in pixels. `x` and `y` are its first card's; `room` is all that the pile may cover.
 * @typedef {{slot: Slot, x: number, y: number, room: Box}} Place
 * @typedef {{width: number, height: number}} Size
 * @typedef {keyof typeof FACE_UP_STEP} Deck names the cards' pictures in the sprite
 * @typedef {Size & {deck: Deck}} CardSize
 * @typedef {{card: CardSize, places: Place[]}} Plan
 * @typedef {Look & {isUpright: boolean}} Wishes with the shape of the window
 */

// In card widths.
const HEIGHT = 1.4;
const MARGIN = 0.08;
const UNIT = { x: 1 + MARGIN, y: HEIGHT + MARGIN };
const RIGHT_STEP = 0.76;
const ARC_STEP = { tightest: 0.42, usual: 0.5 };
// In card heights. The tightest step still shows a card's whole index.
const FACE_UP_STEP = {
  card: { tightest: 0.215, usual: 0.28 },
  compact: { tightest: 0.215, usual: 0.28 },
  large: { tightest: 0.32, usual: 0.37 },
};
const FACE_DOWN_STEP = { tightest: 0.045, usual: 0.11 };
// A folded column's second lane starts lower, so as not to pass for a column of its own.
const FOLD_DROP = 0.25;
// In pixels.
const FINGER_STEP = 27;
const FINGER_LANE = 76;
const WIDEST_CARD = 210;
const COMPACT_BELOW = 62;
const FOLD_BELOW = 44;
const TINY_BELOW = 40;
const TINY_MARGIN = 1.3;
const WIDEST_PHONE = 520;
const LOW_BELOW = 420;
// In rows.
const GROWN_COLUMN = 4;
// How far spare room may push the slots apart.
const STRETCH = { x: 1.12, y: 1.2 };
// The first layout is the familiar one, so another must give clearly larger cards to replace it.
const WORTH_CHANGING = 1.1;
const WORTH_FOLDING = 1.15;

/**
 * @param {Layout} layout
 * @param {Size} size
 */
function cardWidth(layout, size, extraRows = 0) {
  const { columns, rows } = extent(layout);
  const lane = size.width / columns;
  const byWidth = lane < TINY_BELOW ? lane - TINY_MARGIN : lane / UNIT.x;
  const byHeight = size.height / (rows + extraRows) / UNIT.y;
  return Math.max(1, Math.floor(Math.min(byWidth, byHeight, WIDEST_CARD)));
}

/**
 * Rows to add so that the longest column stays readable. In halves, so that cards seldom resize.
 * Columns may lie in tiers, so it is by the row at which they end.
 * @param {Layout} layout
 * @param {Piles} piles
 * @param {Deck} deck
 */
function overflows(layout, piles, deck) {
  /** @type {Map<number, number>} */
  const tiers = new Map();
  for (const slot of layout.filter(grows)) {
    const lanes = lanesOf(slot, piles[slot.pile], deck);
    const longest = Math.max(...lanes.map((cards, lane) => lane * FOLD_DROP + lengthOf(cards, deck)));
    const excess = Math.ceil(2 * (1 + longest * (HEIGHT / UNIT.y) - slot.room)) / 2;
    tiers.set(endOf(slot), Math.max(tiers.get(endOf(slot)) ?? 0, excess));
  }
  return tiers;
}

/** @param {Slot} slot */
const endOf = ({ y, room }) => y + room;

/** @type {(layout: Layout, piles: Piles, deck: Deck) => number} */
const overflow = (layout, piles, deck) => sum([...overflows(layout, piles, deck).values()]);

/**
 * In card heights, from a lane's first card to its last, at the tightest.
 * @param {string[]} cards
 * @param {Deck} deck
 */
const lengthOf = (cards, deck) => sum(cards.slice(0, -1).map((card) => stepOf(card, deck).tightest));

/**
 * A column's cards: in one lane, or in two of about the same length.
 * @param {Slot} slot
 * @param {string[]} cards
 * @param {Deck} deck
 */
function lanesOf({ folded }, cards, deck) {
  if (!folded) return [cards];
  const half = (lengthOf(cards, deck) + FOLD_DROP) / 2;
  const at = cards.findIndex((_, index) => lengthOf(cards.slice(0, index + 1), deck) >= half);
  return [cards.slice(0, at), cards.slice(at)];
}

/**
 * Where long columns would make the cards tiny and leave width unused, the longest are folded.
 * @param {Layout} layout
 * @param {Piles} piles
 * @param {Size} size
 * @param {Deck} deck
 */
function foldLongest(layout, piles, size, deck) {
  const worth = (/** @type {Layout} */ one) => cardWidth(one, size, overflow(one, piles, deck));
  const length = (/** @type {Slot} */ { pile }) => lengthOf(piles[pile], deck);
  const long = layout.filter((slot) => grows(slot) && length(slot) > 1);
  let [best, tried] = [layout, layout];
  for (const { pile } of long.sort((one, other) => length(other) - length(one))) {
    if (worth(best) >= FOLD_BELOW) break;
    tried = fold(tried, pile);
    if (worth(tried) > WORTH_FOLDING * worth(best)) best = tried;
  }
  return best;
}

/**
 * @param {Size} size
 * @param {Wishes} look
 */
const wantsStockBelow = (size, look) =>
  look.stockBelow && look.isUpright && size.width <= WIDEST_PHONE;

/**
 * The layout for a screen. The cards play no part in the choice, so it holds for a whole game.
 * @param {Layout[]} layouts
 * @param {Roles} roles
 * @param {Size} size
 * @param {Wishes} look
 */
function choose(layouts, roles, size, look) {
  const isLow = size.height < LOW_BELOW && size.width > size.height;
  // Where height is scarce, a layout is judged by how it will do once the columns have grown.
  const worth = (/** @type {Layout} */ layout) => {
    const lacking = layout.filter(grows).map((slot) => GROWN_COLUMN - slot.room);
    return cardWidth(layout, size, isLow ? Math.max(0, ...lacking) : 0);
  };
  const best = layouts.reduce((kept, next) =>
    worth(next) > WORTH_CHANGING * worth(kept) ? next : kept,
  );
  const layout = wantsStockBelow(size, look) ? lowerStock(best, roles) : best;
  return look.mirrored ? mirror(layout) : layout;
}

/**
 * The largest cards that leave every index in sight.
 * @param {Layout} chosen
 * @param {Piles} piles
 * @param {Size} size
 * @param {Wishes} look
 * @returns {{layout: Layout, width: number, deck: Deck}}
 */
function fit(chosen, piles, size, { fannedOut, largePrint, isUpright }) {
  const [usual, large] = /** @type {Deck[]} */ (["card", "large"]).map((deck) => {
    const fanned = fannedOut ? fanOut(chosen, piles, FACE_UP_STEP[deck].tightest) : chosen;
    const layout = isUpright ? fanned : foldLongest(fanned, piles, size, deck);
    return { layout, deck, width: cardWidth(layout, size, overflow(layout, piles, deck)) };
  });
  // Many columns make tiny cards on an upright phone, but leave height for a larger index.
  const isFree = isUpright && large.width === usual.width;
  if (largePrint || (usual.width < TINY_BELOW && isFree)) return large;
  return usual.width < COMPACT_BELOW ? { ...usual, deck: "compact" } : usual;
}

/**
 * @param {{layouts: Layout[], roles: Roles}} table
 * @param {Piles} piles
 * @param {Size} size
 * @param {Wishes} look
 * @returns {Plan}
 */
export function plan({ layouts, roles }, piles, size, look) {
  const { layout, width, deck } = fit(choose(layouts, roles, size, look), piles, size, look);
  const { columns, rows } = extent(layout);
  const card = { width, height: width * HEIGHT, deck };

  // Spare height goes to the columns if there are any; otherwise it is shared out.
  const tiers = [...overflows(layout, piles, deck)];
  const hasColumns = tiers.length > 0;
  // Columns stay where they are when a long one makes the cards smaller.
  const lane = cardWidth(layout, size) * UNIT.x * STRETCH.x;
  const unitX = Math.min(size.width / columns, Math.max(lane, hasColumns ? FINGER_LANE : 0));
  const unitY = Math.min(size.height / rows, width * UNIT.y * (hasColumns ? 1 : STRETCH.y));
  const spare = size.height - rows * unitY;
  const left = (size.width - columns * unitX + unitX - width) / 2;
  const top = (unitY - card.height + (hasColumns ? 0 : spare)) / 2;
  // Without columns to push it there, the stock's own row still goes down to the thumb.
  const lowRow = !hasColumns && wantsStockBelow(size, look) ? stockRow(layout, roles) : Infinity;
  // Each tier gets what it needs, and an equal share of the rest.
  const share = (spare - overflow(layout, piles, deck) * unitY) / tiers.length;
  const pushAt = (/** @type {number} */ y) =>
    sum(tiers.map(([end, more]) => (y >= end ? more * unitY + share : 0)));
  const drop = (/** @type {Slot} */ { y }) => (y >= lowRow ? spare / 2 : pushAt(y));

  const places = layout.map((slot) => {
    const stride = slot.folded ? width : isRow(slot) ? width * UNIT.x : unitX;
    const indent = slot.folded ? (unitX - width) / 2 : 0;
    const room = {
      x: Math.round(left + slot.x * unitX + indent),
      y: Math.round(top + slot.y * unitY + drop(slot)),
      width: (across(slot) - 1) * stride + width,
      height: (down(slot) - 1) * unitY + card.height + (grows(slot) ? pushAt(endOf(slot)) - pushAt(slot.y) : 0),
    };
    const x = slot.handle && look.mirrored ? Math.round(room.x + room.width - width) : room.x;
    return { slot, x, y: room.y, room };
  });
  return { card, places };
}

/**
 * @param {string} card
 * @param {Deck} deck
 */
const stepOf = (card, deck) => (card === FACE_DOWN ? FACE_DOWN_STEP : FACE_UP_STEP[deck]);
/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * How far each card but the last is from the next, in a downward fan.
 * @param {string[]} covered
 * @param {CardSize} size
 * @param {number} length that the steps may add up to
 */
function downwardSteps(covered, { height, deck }, length) {
  const tight = covered.map((card) => stepOf(card, deck).tightest * height);
  const loose = covered.map((card) => {
    const forFingers = card === FACE_DOWN ? 0 : Math.min(FINGER_STEP, 0.5 * height);
    return Math.max(stepOf(card, deck).usual * height, forFingers);
  });
  if (sum(tight) > length) return tight.map((step) => (step * length) / sum(tight));
  const ease = Math.min(1, (length - sum(tight)) / (sum(loose) - sum(tight)));
  return tight.map((step, index) => step + ease * (loose[index] - step));
}

/**
 * The same, in an arc. Where room is short, it closes over the middle of a run in suit: whoever
 * sees both ends knows those cards.
 * @param {string[]} cards
 * @param {CardSize} size
 * @param {number} length
 */
function arcSteps(cards, { width }, length) {
  const even = Math.min(ARC_STEP.usual * width, length / (cards.length - 1));
  const inRun = cards.slice(0, -1).map((card, index) => {
    const three = index ? cards.slice(index - 1, index + 2) : [];
    const isSuit = index > 0 && three.every((other) => other[1] === card[1]);
    return isSuit && "KQJT98765432A".includes(three.map(([rank]) => rank).join(""));
  });
  const closed = inRun.filter(Boolean).length;
  const open = inRun.length - closed;
  const step = Math.max(even, Math.min(ARC_STEP.tightest * width, length / (open + closed / 8)));
  return inRun.map((isInRun) => (isInRun ? Math.min(even, (length - open * step) / closed) : step));
}

/**
 * Each card's corner, with the size of the part that the next card of a fan leaves showing.
 * @param {Place} place
 * @param {string[]} cards
 * @param {CardSize} card
 * @returns {(Box & {depth: number})[]}
 */
export function spread(place, cards, card) {
  return lanesOf(place.slot, cards, card.deck).flatMap((inLane, lane) => {
    const drop = Math.round(lane * FOLD_DROP * card.height);
    const room = { ...place.room, height: place.room.height - drop };
    const start = { x: place.x + lane * card.width, y: place.y + drop };
    return spreadLane({ ...place, ...start, room }, inLane, card);
  });
}

/**
 * @param {Place} place
 * @param {string[]} cards
 * @param {CardSize} card
 */
function spreadLane({ slot, x, y, room }, cards, card) {
  const isFan = ["down", "right", "arc"].includes(slot.fan);
  const fanned = isFan ? Math.min(slot.fanned || Infinity, cards.length) : 1;
  const first = cards.length - fanned;
  const covered = cards.slice(first, -1);
  const sideways = Math.min(RIGHT_STEP * card.width, (room.width - card.width) / covered.length);
  const steps =
    slot.fan === "down"
      ? downwardSteps(covered, card, room.height - card.height)
      : slot.fan === "arc"
        ? arcSteps(cards, card, room.width - card.width)
        : covered.map(() => sideways);
  const { width, height } = card;
  let offset = slot.fan === "arc" ? (room.width - width - sum(steps)) / 2 : 0;
  return cards.map((_, index) => {
    const step = steps[index - first] ?? 0;
    const start = Math.round(offset);
    offset += step;
    const showing = Math.round(offset) - start;
    const box = { x, y, width, height, depth: Math.max(0, first - index) };
    if (slot.fan === "down") return { ...box, y: y + start, height: showing || height };
    return { ...box, x: x + start, width: showing || width };
  });
}

/**
 * The area that two boxes share.
 * @param {Box} one
 * @param {Box} other
 */
export function overlap(one, other) {
  const width = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  const height = Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y);
  return Math.max(0, width) * Math.max(0, height);
}

/**
 * How far a point is from the nearest part of a box.
 * @param {Point} point
 * @param {Box} box
 */
export function distance(point, { x, y, width, height }) {
  return Math.hypot(
    Math.max(x - point.x, 0, point.x - x - width),
    Math.max(y - point.y, 0, point.y - y - height),
  );
}
