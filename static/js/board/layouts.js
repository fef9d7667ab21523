// A game's layouts as grids, and the ways in which a player may have them rearranged.

/** @import { Layout, Piles, Roles, Slot } from "./types.js" */

const GAP = 0.1;
// The server leaves these out.
const USUAL = { fan: "stack", room: 1, fanned: 0, outline: true, handle: false, rigid: false };

/**
 * @param {Layout} layout
 * @returns {Layout}
 */
export const withDefaults = (layout) => layout.map((slot) => ({ ...USUAL, ...slot }));

/** @param {Slot} slot */
export const across = (slot) =>
  slot.fan === "right" || slot.fan === "arc" || slot.handle ? slot.room : slot.folded ? 2 : 1;
/** @param {Slot} slot */
export const down = (slot) => (slot.fan === "down" ? slot.room : 1);
/** @param {Slot} slot */
export const grows = (slot) => slot.fan === "down" && !slot.fanned;
/** @param {Slot} slot */
export const isRow = (slot) => slot.fan === "right" && !slot.fanned;

/** @param {Layout} layout */
export function extent(layout) {
  return {
    columns: Math.max(...layout.map((slot) => slot.x + across(slot))),
    rows: Math.max(...layout.map((slot) => slot.y + down(slot))),
  };
}

/** @param {Layout} layout */
export function mirror(layout) {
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
 * @param {number} step from one card to the next, in rows
 * @returns {Layout}
 */
export function fanOut(layout, piles, step) {
  /** @type {Map<number, number>} */
  const growth = new Map();
  for (const { pile, y } of layout.filter((slot) => slot.fan === "peek")) {
    const needed = Math.max(3, piles[pile].length - 1) * step;
    growth.set(y, Math.max(growth.get(y) ?? 0, needed));
  }
  return layout.map((slot) => {
    const y = [...growth].reduce((sum, [row, more]) => sum + (row < slot.y ? more : 0), slot.y);
    if (slot.fan !== "peek") return { ...slot, y };
    return { ...slot, y, fan: "down", room: 1 + (growth.get(slot.y) ?? 0), fanned: Infinity };
  });
}

/**
 * Gives a column a second lane, and moves what lies beside it out of the way.
 * @param {Layout} layout
 * @param {string} pile
 * @returns {Layout}
 */
export function fold(layout, pile) {
  const x = layout.find((slot) => slot.pile === pile)?.x ?? Infinity;
  return layout.map((slot) =>
    slot.pile === pile ? { ...slot, folded: true } : { ...slot, x: slot.x + Number(slot.x > x) },
  );
}

/**
 * Gives the stock and the waste a last row of their own, unless they are at the bottom already.
 * @param {Layout} layout
 * @param {Roles} roles
 * @returns {Layout}
 */
export function lowerStock(layout, roles) {
  const [stock, waste] = ["stock", "waste"].map((role) =>
    layout.find((slot) => roles[slot.pile] === role),
  );
  if (!stock || stock.y + down(stock) >= extent(layout).rows) return layout;
  const rest = layout.filter((slot) => slot !== stock && slot !== waste);
  const left = Math.min(...rest.map((slot) => slot.x));
  // A row that they had to themselves closes.
  const top = Math.min(...rest.map((slot) => slot.y));
  const next = Math.min(...rest.filter((slot) => slot.y + down(slot) > stock.y).map((slot) => slot.y));
  const rise = (/** @type {Slot} */ { y }) => (top < stock.y && y >= next ? Math.max(0, next - stock.y) : 0);
  const lowered = rest.map((slot) => ({ ...slot, x: slot.x - left, y: slot.y - top - rise(slot) }));
  const { columns, rows } = extent(lowered);
  const [x, y] = [columns - across(stock), rows + GAP];
  lowered.push({ ...stock, x, y });
  if (waste) lowered.push({ ...waste, x: x - GAP - across(waste), y });
  return lowered;
}

/**
 * Where the stock's row starts, if it is below the whole tableau; otherwise Infinity.
 * @param {Layout} layout
 * @param {Roles} roles
 */
export function stockRow(layout, roles) {
  const row = layout.find(({ pile }) => roles[pile] === "stock")?.y ?? Infinity;
  return layout.some(({ pile, y }) => roles[pile] === "tableau" && y >= row) ? Infinity : row;
}
