// The figures, the saved mark, and which buttons and prompts apply.

import { formatTime } from "../common/duration.js";
import { byId, dialog, write } from "./dom.js";
import { announce } from "./messages.js";

/** @import { Table } from "./table.js" */

const SYNC = {
  saved: "Saved",
  "saved-here": "Saved on this device",
  saving: "Saving",
  offline: "Offline",
  "signed-out": "Signed out",
};
/** @type {Record<string, string>} */
const SPOKEN_PROMPTS = {
  finish: "The rest plays itself. Press F to finish.",
  stuck: "No moves left that help. Undo, or end the game and record the score.",
  "won-race": "You won the race. Play on, or stop.",
  offline: "Offline. Your moves are kept.",
};

/** @param {Table} table */
function syncOf({ session }) {
  if (session.isSignedOut) return "signed-out";
  if (session.isOffline) return "offline";
  if (!session.isSaved) return "saving";
  return session.transport.isStoredRemotely ? "saved" : "saved-here";
}

/** @param {Table} table */
function promptOf(table) {
  const { game, session } = table;
  if (game.status !== "playing") return "over";
  if (session.obstacle) return syncOf(table);
  if (game.can_finish) return "finish";
  return game.outcome === "won_race" ? "won-race" : game.stuck ? "stuck" : "";
}

/** @param {number} count */
function describeWaiting(count) {
  if (!count) return "All moves are saved.";
  return `${count} ${count === 1 ? "move waits" : "moves wait"} to be saved.`;
}

/**
 * @param {Table} table
 * @param {string} prompt
 */
function showPrompt(table, prompt) {
  const { dataset } = byId("table");
  if (prompt === dataset.prompt) return;
  const pressed = document.activeElement?.closest(".table-prompt [data-action]");
  dataset.prompt = prompt;
  if (prompt in SPOKEN_PROMPTS) announce(SPOKEN_PROMPTS[prompt]);
  if (prompt === "signed-out") dialog("signed-out").showModal();
  if (!(pressed instanceof HTMLElement)) return;
  // Its button has gone with the old prompt, and focus would fall to the top of the page.
  const twin = document.querySelector(`.tool[data-action="${pressed.dataset.action}"]`);
  if (twin instanceof HTMLElement) twin.focus();
  else table.cursor.moveTo(table.cursor.spot);
}

/**
 * @param {Table} table
 * @param {import("./clock.js").Clock} clock
 */
export function showStatus(table, clock) {
  const { queue } = table;
  const tick = () => write(byId("clock"), formatTime(clock.secondsPlayed(table.game)));
  clock.drive(tick);

  table.watchers.push((game) => {
    const sync = syncOf(table);
    Object.assign(byId("table").dataset, { sync, version: game.version, status: game.status });
    showPrompt(table, promptOf(table));
    write(byId("sync"), SYNC[sync]);
    write(byId("unsaved"), describeWaiting(queue.moves.length));
    write(byId("score"), game.score);
    // What autoplay does at the deal is not yet the player's.
    write(byId("moves"), game.version ? game.moves : 0);
    write(byId("standing"), game.ranked ? "Ranked" : "Not ranked");
    tick();

    // Never `disabled`: that would take focus away.
    const { effects } = table.position;
    const applies = {
      undo: queue.outlook("undo") !== "none",
      redo: queue.outlook("redo") !== "none",
      turn: !effects || "redeal" in effects,
      hint: game.can_hint,
      verdict: game.can_hint,
      resign: true,
      pause: true,
    };
    for (const [action, does] of Object.entries(applies)) {
      for (const button of document.querySelectorAll(`[data-action="${action}"]`)) {
        button.setAttribute("aria-disabled", `${!(does && game.status === "playing")}`);
      }
    }
  });
}
