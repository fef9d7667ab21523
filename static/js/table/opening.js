// Puts a table together, whether its game is on the server or in this browser.

import { listenToButtons } from "./actions.js";
import { watchForSplit } from "./branches.js";
import { Clock } from "./clock.js";
import { byId } from "./dom.js";
import { watchForEnding } from "./ending.js";
import { listenToKeys } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { listenToSettings } from "./settings.js";
import { showStatus } from "./status.js";
import { Table } from "./table.js";

/**
 * @param {import("./types.js").Setup} setup
 * @param {import("./transport.js").Transport} transport
 * @param {string} [pageId] of the game that the page's links lead to
 */
export async function openTable(setup, transport, pageId = setup.game.id) {
  const { game } = setup;
  const table = new Table(setup, transport);
  const clock = new Clock(setup.now);
  const probe = () => table.session.probe();

  // Measuring the board has laid out the page. Drawing the cards gets a task of its own.
  await new Promise((resolve) => setTimeout(resolve));

  showStatus(table, clock);
  watchForEnding(table);
  watchForSplit(table, pageId);
  listenToSettings(table);
  listenToPointer(table);
  listenToKeys(table, listenToButtons(table));
  table.start();
  if (!byId("intro").hidden) {
    // The game plays as well without it.
    import("./first-move.js").then(({ pointAtFirstMove }) => pointAtFirstMove(table), () => {});
  }

  addEventListener("online", probe);
  addEventListener("offline", probe);
  if (game.race_id) (await import("./contest.js")).followRace(table, clock);
  else if (game.status === "playing") {
    transport.follow((present) => table.session.receive(present), probe);
  }
  if (game.day) (await import("./closing.js")).showClosing(game, clock);
  if (game.challenge_id) void (await import("./contest.js")).followChallenge(table, clock);
  return table;
}
