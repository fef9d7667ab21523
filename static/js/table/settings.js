// The settings dialog and the first visit's introduction. A change shows at once, then is saved.

import { changeBy, fillIn, SettingsOutbox, showLook } from "../common/preferences.js";
import { transportFor } from "./connection.js";
import { byId, write } from "./dom.js";
import { wakeAudio } from "./sounds.js";

/** @import { Table } from "./table.js" */

/** @param {import("./types.js").Preferences} preferences */
export function lookOf({ back, left_handed: mirrored, large_print, stock_below }) {
  return { back, mirrored, largePrint: large_print, stockBelow: stock_below };
}

/** @param {Table} table */
function apply({ preferences, board }) {
  showLook(preferences);
  byId("table").classList.toggle("left-handed", preferences.left_handed);
  byId("score-figure").hidden = !preferences.show_score;
  byId("clock-figure").hidden = !preferences.show_clock;
  board.restyle(lookOf(preferences));
}

/**
 * Shows settings that the page was not made with.
 * @param {Table} table
 */
export function showPreferences(table) {
  fillIn(byId("settings"), { ...table.preferences, autoplay: table.game.autoplay });
  apply(table);
}

/** @param {Table} table */
export function listenToSettings(table) {
  const { preferences, session } = table;
  const outbox = new SettingsOutbox(
    (problem) => write(byId("settings-error"), problem),
    async (id, autoplay) => {
      if (id === table.game.id) session.receive(await session.transport.setAutoplay(autoplay));
      else await (await transportFor(id)).setAutoplay(autoplay);
    },
  );

  if (Object.keys(outbox.unsent).length) {
    Object.assign(preferences, outbox.unsent);
    showPreferences(table);
    // The game has yet to hear of a change of autoplay.
    fillIn(byId("settings"), outbox.unsent);
    void outbox.send();
  }

  /** @param {Record<string, unknown>} change */
  function save(change) {
    Object.assign(preferences, change);
    outbox.add(change, table.game.id);
  }

  byId("settings").addEventListener("change", ({ target }) => {
    const change = changeBy(/** @type {HTMLInputElement} */ (target));
    save(change);
    apply(table);
    if ("sound" in change) table.sound("home");
  });

  for (const type of ["pointerup", "keydown"]) {
    addEventListener(type, () => preferences.sound && wakeAudio(), { capture: true });
  }

  function markIntroduced() {
    const { introduced } = preferences;
    if (!introduced.includes(table.game.game))
      save({ introduced: [...introduced, table.game.game] });
  }

  // It stays for this visit, so that the cards do not shift under the player's hand.
  table.watchers.push((game, before) => game.version !== before.version && markIntroduced());
  byId("intro-done").addEventListener("click", (event) => {
    byId("intro").hidden = true;
    if (event.detail === 0) table.cursor.moveTo(table.cursor.spot);
    markIntroduced();
  });
}
