// The result of a finished game. It shows only once the server has stored it.

import { prefersStillness } from "../board/card.js";
import { formatTime } from "../common/duration.js";
import { _ } from "../common/messages.js";
import { byId, dialog, write } from "./dom.js";
import { announce } from "./messages.js";

/** @import { Table } from "./table.js" */
/** @import { Game } from "./types.js" */

// So long may it take until a tap that was already on its way arrives.
const LATE_TAP_MS = 1200;

/** @param {Game} game */
export function openEnding(game) {
  if (document.body.classList.contains("leaving")) return;
  for (const open of document.querySelectorAll("dialog")) if (open.id !== "ending") open.close();
  write(byId("final-score"), game.score);
  write(byId("final-moves"), game.version ? game.moves : 0);
  write(byId("final-time"), formatTime(game.seconds));
  // While the deal is secret there is no review.
  write(byId("review"), game.seed === null ? _("Replay") : _("Review"));
  dialog("ending").showModal();
}

/**
 * A race's end can change it after the game's own.
 * @param {Game} game
 */
function showOutcome({ outcome, ending }) {
  const isWin = outcome === "won" || outcome === "won_race";
  dialog("ending").classList.toggle("won", isWin);
  for (const id of ["ending-title", "outcome"]) write(byId(id), isWin ? _("You won!") : _("Game over"));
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

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Lets the last cards land, and celebrates. A tap or a key cuts it short, and does nothing else.
 * @param {Table} table
 */
async function applaud(table) {
  const late = table.interpreter.expectsTap ? LATE_TAP_MS : 0;
  const landed = pause(table.restsAt - performance.now()).then(() => table.sound("win"));
  if (prefersStillness()) return pause(late);
  const heedsTapsAt = performance.now() + late;
  const skip = new AbortController();
  const { signal } = skip;
  /** @param {MouseEvent | KeyboardEvent} event */
  function cutShort(event) {
    const isKey = event instanceof KeyboardEvent;
    if (isKey && (event.ctrlKey || event.metaKey || event.altKey || /^F\d/.test(event.key))) return;
    event.preventDefault();
    event.stopPropagation();
    if (isKey ? !event.repeat : performance.now() >= heedsTapsAt) skip.abort();
  }
  addEventListener("click", cutShort, { capture: true, signal });
  addEventListener("keydown", cutShort, { capture: true, signal });
  for (const open of document.querySelectorAll("dialog")) open.close();
  document.body.classList.add("celebrating");
  announce(_("You won! Press any key for the result."));
  // With no server to fetch the animation from, the result comes at once.
  const shown = Promise.all([import("../result/celebration.js").catch(() => {}), landed]).then(
    ([loaded]) => (signal.aborted ? undefined : loaded?.celebrate(table.board, signal)),
  );
  await Promise.race([shown, new Promise((resolve) => (signal.onabort = resolve))]);
  skip.abort();
  document.body.classList.remove("celebrating");
}

/** @param {Table} table */
export function watchForEnding(table) {
  let hasEnded = false;
  table.watchers.push((game, before) => {
    if (game.status === "playing") return;
    showOutcome(game);
    if (hasEnded) return;
    hasEnded = true;
    if (game.daily_note) write(byId("ending-note"), game.daily_note);
    // A race has earned nothing until it is over for everybody.
    if (!game.contest?.live) showEarned(game);
    if (before.status !== "playing") return openEnding(game);
    const isApplauded = game.status === "won" && !document.body.classList.contains("leaving");
    const wait = isApplauded ? applaud(table) : pause(table.restsAt - performance.now());
    void wait.then(() => openEnding(table.game));
  });
}
