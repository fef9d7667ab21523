// Puts together the table of a puzzle or a lesson.

import { listenToButtons } from "../table/actions.js";
import { Clock } from "../table/clock.js";
import { byId, write } from "../table/dom.js";
import { listenToKeys } from "../table/keyboard.js";
import { listenToPointer } from "../table/pointer.js";
import { listenToSettings } from "../table/settings.js";
import { showStatus } from "../table/status.js";
import { Table } from "../table/table.js";

/** @import { Transport } from "../table/transport.js" */
/** @import { Game, Setup } from "../table/types.js" */

/**
 * The table has yet to be started.
 * @param {(game: Game) => Transport} transportFor
 */
export function taskTable(transportFor) {
  /** @type {Setup} */
  const setup = JSON.parse(byId("setup").textContent ?? "");
  const table = new Table(setup, transportFor(setup.game));
  showStatus(table, new Clock(setup.now));
  listenToSettings(table);
  listenToPointer(table);
  listenToKeys(table, listenToButtons(table));
  for (const news of ["online", "offline"]) addEventListener(news, () => table.session.probe());
  table.watchers.push((game, before) => {
    if (game.status === "won" && before.status === "playing") table.sound("win");
    if ("numbered" in byId("task").dataset) numberColumns(table);
    keepHeight();
  });
  return table;
}

/**
 * Sentences tell twins apart by their column.
 * @param {Table} table
 */
function numberColumns({ board }) {
  for (const { id, role, element } of board.piles.values()) {
    if (role === "tableau") element.dataset.number = id.slice(1);
  }
}

/** The strip never shrinks, so that the cards do not shift under the player's hand. */
function keepHeight() {
  byId("task").style.minHeight = `${byId("task").offsetHeight}px`;
}

/**
 * @param {string} title
 * @param {string} text
 */
export function tell(title, text) {
  write(byId("task-title"), title);
  write(byId("task-text"), text);
  keepHeight();
}
