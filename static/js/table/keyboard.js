// Keys. templates/table/keys.html lists them for the player.

/** @import { Surface } from "./surface.js" */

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
  b: "pause",
  s: "settings",
  "?": "keys",
};

/**
 * A key counts as the Latin letter that it types, or else by its place on the keyboard. That also
 * serves the row of digits, which types other signs on a French keyboard.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code }) {
  const [, letter, digit] = code.match(/^Key(.)$|^Digit(.)$/) ?? [];
  return (/^[a-z?]$/i.test(key) ? key : (letter ?? digit ?? key)).toLowerCase();
}

/**
 * @param {Surface} table
 * @param {(action: string) => void} act
 * @param {HTMLElement} [within] where the focus must be
 */
export function listenToKeys(table, act, within = document.documentElement) {
  const { board, cursor } = table;

  /**
   * @param {string} role
   * @param {number} [number] among the piles of that role, from 0
   */
  const visit =
    (role, number = 0) =>
    () => {
      // The page lists them by the alphabet, which puts t10 before t2.
      const pile = Object.keys(board.roles)
        .filter((id) => board.roles[id] === role)
        .sort((one, other) => one.localeCompare(other, "en", { numeric: true }))[number];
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
    w: visit("waste"),
    ...Object.fromEntries([..."1234567890"].map((digit, at) => [digit, visit("tableau", at)])),
  };

  /**
   * @param {KeyboardEvent} event
   * @returns {(() => void) | undefined}
   */
  function meaningOf(event) {
    const key = keyOf(event);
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

  within.addEventListener("keydown", (event) => {
    const meaning = document.querySelector("dialog[open]") ? undefined : meaningOf(event);
    if (!meaning) return;
    event.preventDefault();
    meaning();
  });
}
