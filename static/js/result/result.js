// Adds to a finished game's result what it earned, what to play next, and Share.
// The result stands without any of this, so a call that fails only leaves its part out.

import { api } from "../common/api.js";
import { _, pgettext } from "../common/messages.js";
import { byId, write } from "../table/dom.js";
import { offer, offerNext } from "./offers.js";
import { share } from "./share.js";
import { dealWords, earnedLines, prizeLines } from "./words.js";

/** @import { Game } from "../table/types.js" */

const UNSENT = _("The link does not work yet. Check your connection, and press Share again.");

/** @param {Game} game */
export async function showResult(game) {
  const path = `/api/games/${game.id}`;
  const [earned] = await Promise.all([api("GET", `${path}/result`), loadStyles()]);
  const list = byId("earned");
  list.replaceChildren(...prizeLines(earned).map(prizeOf), ...earnedLines(earned, game).map(lineOf));
  list.hidden = false;
  // A past day's deal ends as any other game does, with a new deal to follow.
  if (game.day) offerDailyDeal(game, earned.daily);
  if (game.day && game.outcome === "not_played") return;
  // A link to the deal must wait while it is secret. A race is over by now, and a daily deal has a page.
  const hasLink = game.seed !== null || game.day || game.contest?.live;
  if (game.outcome !== "not_played" && hasLink) void offerShare(`${path}/share`);
  if (!byId("ending").classList.contains("won")) await showDealVerdict(game, list);
}

/**
 * @param {Game} game
 * @param {import("./words.js").Daily} daily
 */
function offerDailyDeal({ game, options, day, outcome }, daily) {
  /** @type {(label: string, deal: object) => void} */
  const offerDeal = (label, deal) => offerNext(label, "/api/daily", deal, "games");
  if (daily.can_retry) offerDeal(_("Try again, with hints"), { game, options, day, retry: true });
  else if (outcome === "not_played") offerDeal(_("Play it after all"), { game, options, day });
  else if (daily.next_game) {
    const label = _("Next daily deal: {game}", { game: daily.next_name ?? "" });
    offerDeal(label, { game: daily.next_game, options: daily.next_options });
    byId("contest-link").hidden = true;
  }
}

function loadStyles() {
  const href = new URL("../../css/result.css", import.meta.url).href;
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  document.head.append(link);
  return new Promise((resolve) => (link.onload = link.onerror = resolve));
}

/** @param {string} text */
const lineOf = (text) => Object.assign(document.createElement("li"), { textContent: text });

/** @param {[title: string, reason: string]} prize */
function prizeOf([title, reason]) {
  const line = Object.assign(document.createElement("li"), { className: "prize" });
  line.append(Object.assign(document.createElement("a"), { href: "/awards", textContent: title }), reason);
  return line;
}

/**
 * @param {Game} game
 * @param {HTMLElement} list
 */
async function showDealVerdict(game, list) {
  const line = list.appendChild(lineOf(""));
  line.className = "deal-verdict";
  const words = line.appendChild(document.createElement("span"));
  write(words, _("Could this deal be won? Looking…"));
  if (game.seed === null) line.append(byId("review").dataset.opens ?? "");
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
  let hasFailed = false;
  const button = offer("share", async () => {
    const [wasCopied, isSent] = await Promise.all([
      share(shared.text, button),
      !shared.is_challenge || api("POST", path, undefined, { keepalive: true }).catch(() => false),
    ]);
    write(button, wasCopied && isSent ? _("Copied") : pgettext("verb", "Share"));
    if (!isSent || hasFailed) write(byId("ending-note"), isSent ? "" : UNSENT);
    hasFailed = !isSent;
  });
}
