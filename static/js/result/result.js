// Adds to a finished game's result what it earned, what to play next, and Share.
// The result stands without any of this, so a call that fails only leaves its part out.

import { api } from "../common/api.js";
import { byId, write } from "../table/dom.js";
import { offer, offerNext } from "./offers.js";
import { share } from "./share.js";
import { dealWords, earnedLines } from "./words.js";

/** @import { Game } from "../table/types.js" */

const UNSENT = "The link does not work yet. Check your connection, and press Share again.";

/** @param {Game} game */
export async function showResult(game) {
  const path = `/api/games/${game.id}`;
  const [earned] = await Promise.all([api("GET", `${path}/result`), loadStyles()]);
  const list = byId("earned");
  list.replaceChildren(...earnedLines(earned, game).map(lineOf));
  list.hidden = false;
  if (game.day && game.outcome === "not_played") {
    return offerNext("Play it after all", "/api/daily", { game: game.game, day: game.day }, "games");
  }
  if (game.outcome !== "not_played") void offerShare(`${path}/share`);
  const { next_game: next, next_name: name } = earned.daily ?? {};
  // A past day's deal ends as any other game does, with a new deal to follow.
  if (next && game.day) offerNext(`Next: ${name}`, "/api/daily", { game: next }, "games");
  if (!byId("ending").classList.contains("won")) await showDealVerdict(game, list);
}

function loadStyles() {
  const href = new URL("../../css/result.css", import.meta.url).href;
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  document.head.append(link);
  return new Promise((resolve) => (link.onload = link.onerror = resolve));
}

/** @param {string} text */
const lineOf = (text) => Object.assign(document.createElement("li"), { textContent: text });

/**
 * @param {Game} game
 * @param {HTMLElement} list
 */
async function showDealVerdict(game, list) {
  const line = list.appendChild(lineOf(""));
  line.className = "deal-verdict";
  const words = line.appendChild(document.createElement("span"));
  write(words, "Could this deal be won? Looking…");
  if (game.day && game.seed === null) {
    line.append("Its review opens when the day is over.");
  } else {
    const review = { href: `/games/${game.id}/replay#review`, textContent: "Review this game" };
    line.append(Object.assign(document.createElement("a"), review));
  }
  const { deal } = await api("GET", `/api/games/${game.id}/result/deal`).catch(() => ({}));
  write(words, dealWords(deal));
}

/**
 * A share sheet opens only straight from a tap, so the text is fetched first.
 * @param {string} path
 */
async function offerShare(path) {
  /** @type {{text: string, is_challenge: boolean} | null} */
  const shared = await api("GET", path).catch(() => null);
  if (!shared) return;
  const button = offer("share", async () => {
    const [wasCopied, isSent] = await Promise.all([
      share(shared.text, button),
      !shared.is_challenge || api("POST", path, undefined, { keepalive: true }).catch(() => false),
    ]);
    write(button, wasCopied && isSent ? "Copied" : "Share");
    const note = byId("ending-note");
    if (!isSent) write(note, UNSENT);
    else if (note.textContent === UNSENT) write(note, "");
  });
}
