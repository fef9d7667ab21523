// The figures, what is not yet saved, and which buttons and prompts apply.

import { formatTime } from "../common/duration.js";
import { _, ngettext } from "../common/messages.js";
import { byId, dialog, write } from "./dom.js";
import { announce, say } from "./messages.js";

/** @import { Table } from "./table.js" */
/** @import { Game } from "./types.js" */

const SYNC = {
  saved: _("Saved"),
  "saved-here": _("Saved on this device"),
  saving: _("Saving"),
  offline: _("Offline"),
  "signed-out": _("Signed out"),
};
// A move that is saved sooner needs no word.
const SLOW_SAVE_MS = 1000;
/** @type {Record<string, string>} */
const SPOKEN_PROMPTS = {
  finish: _("You cannot lose now. Press F to finish."),
  stuck: _("No useful move is left. Go back, or end the game."),
  way: _("The hints now know every card."),
  "won-race": _("You won the race. Play on, or stop."),
  offline: _("Offline. Your moves are kept."),
};

/** @param {Table} table */
function syncOf({ session }) {
  if (session.isSignedOut) return "signed-out";
  if (session.isOffline) return "offline";
  if (!session.isSaved) return "saving";
  return session.transport.isStoredRemotely ? "saved" : "saved-here";
}

let slowSave = 0;

/** @param {keyof typeof SYNC} sync */
function showSync(sync) {
  const { dataset } = byId("table");
  if (sync === dataset.sync) return;
  const show = () => Object.assign(byId("sync"), { textContent: SYNC[sync], hidden: sync === "saved" });
  clearTimeout(slowSave);
  if (sync === "saving" && dataset.sync?.startsWith("saved")) slowSave = setTimeout(show, SLOW_SAVE_MS);
  else show();
  dataset.sync = sync;
}

/**
 * A score of 0 gives way to what is owed, so that each good move is seen to count.
 * @param {Game} game
 */
function showScore({ score, owed }) {
  byId("score-figure").classList.toggle("owing", owed > 0);
  // Translators: a short heading over the points that the player has yet to pay off.
  write(byId("score-label"), owed ? _("You owe") : _("Score"));
  write(byId("score"), owed || score);
}

/** @param {Table} table */
function describePasses({ game: { passes_left: left }, traits }) {
  if (typeof left !== "number") return "";
  if (traits.shuffles) return ngettext("{count} redeal left", "{count} redeals left", left);
  if (!left) return _("Last pass through the stock");
  return ngettext("{count} more pass after this one", "{count} more passes after this one", left);
}

/** @param {Table} table */
function promptOf(table) {
  const { game, session, hint, showsWay } = table;
  if (game.status !== "playing") return "over";
  if (session.obstacle) return syncOf(table);
  if (game.can_finish) return "finish";
  if (game.outcome === "won_race") return "won-race";
  if (game.stuck || hint?.move === null) return "stuck";
  return showsWay ? "way" : hint?.why ? "hint" : "";
}

/** @param {number} count */
function describeWaiting(count) {
  if (!count) return _("All moves are saved.");
  return ngettext("{count} move waits to be saved.", "{count} moves wait to be saved.", count);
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

/** @param {Table} table */
function showHelp({ game, hint }) {
  write(byId("dead-end"), hint?.move === null ? hint.reason : _("No useful move is left."));
  for (const button of document.querySelectorAll('[data-action="why"]')) {
    button.setAttribute("aria-expanded", `${Boolean(hint?.isExplained)}`);
  }
  document.querySelector('[data-action="way"]')?.toggleAttribute("hidden", game.ranked);
}

/**
 * @param {Table} table
 * @param {import("./clock.js").Clock} clock
 */
export function showStatus(table, clock) {
  const { queue } = table;
  const tick = () => write(byId("clock"), formatTime(clock.secondsPlayed(table.game)));
  clock.drive(tick);

  table.watchers.push((game, before) => {
    showSync(syncOf(table));
    Object.assign(byId("table").dataset, { version: game.version, status: game.status });
    showPrompt(table, promptOf(table));
    showHelp(table);
    write(byId("unsaved"), describeWaiting(queue.moves.length));
    showScore(game);
    if (game.owed && !before.owed && table.preferences.show_score) {
      say(_("That cost more points than you had. Your next moves pay them off."));
    }
    write(byId("deal-number"), /^\d+$/.test(game.seed ?? "") ? _("Deal {number}", { number: `${game.seed}` }) : "");
    write(byId("passes"), describePasses(table));
    if (table.traits.shuffles) byId("redeal").dataset.left = `${game.passes_left}`;
    // What autoplay does at the deal is not yet the player's.
    write(byId("moves"), game.version ? game.moves : 0);
    write(byId("standing"), game.ranked ? _("Ranked") : _("Not ranked"));
    tick();

    // Never `disabled`: that would take focus away.
    const { effects } = table.position;
    const applies = {
      undo: queue.outlook("undo") !== "none",
      redo: queue.outlook("redo") !== "none",
      turn: !effects || "redeal" in effects,
      hint: game.can_hint,
      verdict: game.can_hint,
      way: game.can_hint,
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
