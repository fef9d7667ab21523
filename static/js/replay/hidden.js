// The switch that turns the face-down cards over.

import { api, ApiError } from "../common/api.js";
import { showText, symbolOf } from "../common/card-symbols.js";
import { _ } from "../common/messages.js";
import { find } from "../site/dom.js";
import { notify } from "../site/notices.js";

/** @import { Piles } from "../board/types.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Frame } from "./timeline.js" */
/** @import { Screen } from "./screen.js" */

/**
 * @param {HTMLInputElement} box
 * @param {Playback} playback with the game loaded
 * @param {Screen} screen
 */
export function wireHiddenCards(box, playback, screen) {
  const game = playback.timeline;
  const order = find("#stock-order", HTMLElement);
  const stock = screen.board.pileOf("stock")?.id ?? "";
  /** @type {Map<Frame, Piles> | undefined} the face-down cards */
  let hidden;

  async function load() {
    /** @type {{piles: Piles[]}} */
    const { piles } = await api("GET", `/api/games/${screen.gameId}/hidden-cards`);
    let known = {};
    return new Map(piles.map((changed, version) => [game[version].frames[0], (known = { ...known, ...changed })]));
  }

  /** A stock shows only its top card, so its order is written out. */
  function writeStock() {
    const coming = (box.checked && hidden?.get(playback.moment.frames[0])?.[stock]) || [];
    order.hidden = !coming.length;
    showText(order, _("Stock, from the top: {cards}", { cards: coming.toReversed().map(symbolOf).join(" ") }));
  }

  // A browser restores the switch after a reload.
  box.checked = false;
  playback.addEventListener("change", writeStock);
  box.addEventListener("change", async () => {
    try {
      if (box.checked) hidden ??= await load();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      box.checked = false;
      notify(error.message);
    }
    screen.reveal(box.checked ? hidden : undefined);
    writeStock();
  });
}
