// The result of a finished game. It shows only once the server has stored it.

import { prefersStillness } from "../board/card.js";
import { formatTime } from "../common/duration.js";
import { celebrate } from "./celebration.js";
import { byId, dialog, write } from "./dom.js";

/** @import { Game } from "./types.js" */

const APPLAUSE_MS = 1200;

/** @param {Game} game */
export function openEnding(game) {
  if (document.body.classList.contains("leaving")) return;
  for (const open of document.querySelectorAll("dialog")) if (open.id !== "ending") open.close();
  write(byId("final-score"), game.score);
  write(byId("final-moves"), game.version ? game.moves : 0);
  write(byId("final-time"), formatTime(game.seconds));
  dialog("ending").showModal();
}

/**
 * A race's end can change it after the game's own.
 * @param {Game} game
 */
function showOutcome({ outcome, ending }) {
  const isWin = outcome === "won" || outcome === "won_race";
  dialog("ending").classList.toggle("won", isWin);
  for (const id of ["ending-title", "outcome"]) write(byId(id), isWin ? "You won!" : "Game over");
  for (const cause of document.querySelectorAll(".ending-cause")) {
    cause.toggleAttribute("hidden", isWin || cause.id !== `ending-${ending}`);
  }
}

/**
 * What the game earned. With no server to ask, the result does without it.
 * @param {Game} game
 */
export function showEarned(game) {
  import("../result/result.js")
    .then(({ showResult }) => showResult(game))
    .catch(() => {});
}

/** @param {import("./table.js").Table} table */
export function watchForEnding(table) {
  let hasEnded = false;
  table.watchers.push((game, before) => {
    if (game.status === "playing") return;
    showOutcome(game);
    if (hasEnded) return;
    hasEnded = true;
    const isWon = game.status === "won";
    if (game.daily_note) write(byId("ending-note"), game.daily_note);
    // A race has earned nothing until it is over for everybody.
    if (!game.race_id) showEarned(game);
    if (before.status !== "playing") return openEnding(game);
    setTimeout(() => {
      if (isWon) {
        table.sound("win");
        celebrate(table.board);
      }
      const waits = isWon && (!prefersStillness() || table.interpreter.expectsTap);
      setTimeout(() => openEnding(game), waits ? APPLAUSE_MS : 0);
    }, table.restsAt - performance.now());
  });
}
