// The owner's switch for letting others watch.

import { api, ApiError } from "../common/api.js";
import { find } from "../site/dom.js";
import { notify } from "../site/notices.js";

/**
 * @param {HTMLInputElement} box
 * @param {string} gameId
 */
export function wireSharing(box, gameId) {
  box.addEventListener("change", async () => {
    try {
      const game = await api("PATCH", `/api/games/${gameId}`, { shared: box.checked });
      const link = find("#share-link", HTMLElement);
      link.hidden = !game.shared && !("public" in link.dataset);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      box.checked = !box.checked;
      notify(error.message);
    }
  });
}
