// The settings dialog and the first visit's introduction. A change shows at once, then is saved.

import { api } from "../common/api.js";
import { byId } from "./dom.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
function apply({ preferences, board }) {
  const { theme, felt, back, four_colours: fourColours } = preferences;
  Object.assign(document.documentElement.dataset, { theme, felt, back, fourColours });
  byId("table").classList.toggle("left-handed", preferences.left_handed);
  byId("score-figure").hidden = !preferences.show_score;
  byId("clock-figure").hidden = !preferences.show_clock;
  board.restyle({ back, mirrored: preferences.left_handed });
}

/** @param {Table} table */
export function listenToSettings(table) {
  // One after another, so that the last choice is the one that is kept.
  let saving = Promise.resolve();

  /** @param {Partial<import("./types.js").Preferences>} change */
  function save(change) {
    Object.assign(table.preferences, change);
    saving = saving.then(async () => {
      try {
        if (change.autoplay) {
          table.session.receive(await api("PATCH", `/api/games/${table.game.id}`, change));
        }
        await api("PATCH", "/api/settings", change, { keepalive: true });
        byId("settings-error").textContent = "";
      } catch (error) {
        byId("settings-error").textContent = `Not saved. ${/** @type {Error} */ (error).message}`;
      }
    });
  }

  byId("settings").addEventListener("change", ({ target }) => {
    const { name, type, checked, value } = /** @type {HTMLInputElement} */ (target);
    save({ [name]: type === "checkbox" ? checked : value });
    apply(table);
  });

  function markIntroduced() {
    const { introduced } = table.preferences;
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
