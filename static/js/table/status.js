// The figures, the saved mark, and which buttons and prompts apply.

import { formatTime } from "../common/duration.js";
import { byId, write } from "./dom.js";
import { announce } from "./messages.js";

/** @import { Game } from "./types.js" */

const SYNC = { saved: "Saved", saving: "Saving", offline: "Offline" };
const SPOKEN_PROMPTS = {
  finish: "The rest plays itself. Press F to finish.",
  stuck: "No moves left. Undo, or end the game and record the score.",
};

/** @param {Game} game */
function promptOf(game) {
  if (game.status !== "playing") return "over";
  return game.can_finish ? "finish" : game.stuck ? "stuck" : "";
}

/**
 * @param {import("./table.js").Table} table
 * @param {import("./clock.js").Clock} clock
 */
export function showStatus(table, clock) {
  const { session } = table;
  const { dataset } = byId("table");
  const tick = () => write(byId("clock"), formatTime(clock.secondsPlayed(table.game)));
  clock.drive(tick);

  table.watchers.push((game) => {
    const sync = session.isOffline ? "offline" : session.isSettled ? "saved" : "saving";
    const [prompt, playing] = [promptOf(game), game.status === "playing"];
    if (sync === "offline" && dataset.sync !== sync) announce("Offline. Your moves are kept.");
    if (prompt !== dataset.prompt && (prompt === "finish" || prompt === "stuck")) {
      announce(SPOKEN_PROMPTS[prompt]);
    }
    Object.assign(dataset, { sync, prompt, version: game.version, status: game.status });
    write(byId("sync"), SYNC[sync]);
    write(byId("score"), game.score);
    write(byId("moves"), game.moves);
    write(byId("standing"), game.ranked ? "Ranked" : "Not ranked");
    tick();

    // Never `disabled`: that would take focus away. While moves are under way, anything may apply.
    const applies = {
      undo: game.can_undo || !session.isSettled,
      redo: game.can_redo || session.queue.some(({ gesture }) => gesture.kind === "command"),
      turn: "redeal" in game.effects || !session.isSettled,
      hint: game.can_hint,
      verdict: game.can_hint,
      resign: playing,
    };
    for (const [action, does] of Object.entries(applies)) {
      for (const button of document.querySelectorAll(`[data-action="${action}"]`)) {
        button.setAttribute("aria-disabled", `${!(does && playing)}`);
      }
    }
  });
}
