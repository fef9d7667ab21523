// Keys. templates/table/keys.html lists them for the player.

/** @import { Table } from "./table.js" */

/** @type {Record<string, string>} keys that do what a button does */
const ACTIONS = {
  d: "turn",
  u: "undo",
  z: "undo",
  r: "redo",
  y: "redo",
  h: "hint",
  f: "finish",
  n: "new",
  p: "fan",
  s: "settings",
  "?": "keys",
};

/**
 * @param {Table} table
 * @param {(action: string) => void} act
 */
export function listenToKeys(table, act) {
  const { board, cursor } = table;

  /** @param {string} pile */
  const visit = (pile) => () => {
    if (board.piles.get(pile)?.isGone === false) cursor.moveTo(board.top(pile));
  };

  /** @type {Record<string, () => void>} */
  const steps = {
    arrowleft: () => cursor.sideways(-1),
    arrowright: () => cursor.sideways(1),
    arrowup: () => cursor.upright(-1),
    arrowdown: () => cursor.upright(1),
    escape: () => table.tap(undefined),
    m: () => cursor.cycle(table.promisingSpots()),
    w: visit("w"),
    ...Object.fromEntries([..."123456789"].map((digit) => [digit, visit(`t${digit}`)])),
  };

  /**
   * @param {KeyboardEvent} event
   * @returns {(() => void) | undefined}
   */
  function meaningOf(event) {
    const key = event.key.toLowerCase();
    if (event.altKey) return undefined;
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return undefined;
      return () => act(event.shiftKey ? "redo" : ACTIONS[key]);
    }
    if (key === "enter" || key === " ") {
      const spot = board.spotOf(event.target);
      return spot && (() => event.repeat || table.tap(spot));
    }
    return steps[key] ?? (key in ACTIONS ? () => act(ACTIONS[key]) : undefined);
  }

  document.addEventListener("keydown", (event) => {
    const meaning = document.querySelector("dialog[open]") ? undefined : meaningOf(event);
    if (!meaning) return;
    event.preventDefault();
    meaning();
  });
}
