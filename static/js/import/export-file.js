// The games of an export: reading them, and offering them for import.

import { _, locale } from "../common/messages.js";
import { find } from "../site/dom.js";
import { Refused } from "../site/forms.js";

/** @typedef {{game: string, status: string, outcome?: string, score: number, played_at: string, record: string}} Exported */

/** What the server reads of a game. The rest, its review above all, might not fit in a request. */
const SENT = ["games", "record", "created_at", "played_at", "seconds", "times", "hints", "hints_given", "version", "move"];

/** @type {Record<string, string>} */
const RESULTS = { won: _("Won"), won_race: _("Won the race"), lost: _("Not won"), playing: _("In play") };

/** @param {string} text its start is enough; the one other JSON is a deal of Solvitaire's */
export const isExport = (text) => /^\s*\{\s*"/.test(text) && !/"tableau[ _]piles"\s*:/i.test(text);

/**
 * @param {string} text
 * @returns {{games: Exported[], secret: number}} newest first, and how many have no record
 */
export function readExport(text) {
  /** @type {Exported[]} */
  let games;
  let all;
  try {
    all = JSON.parse(text).games;
    games = all.filter((/** @type {Exported} */ game) => typeof game.record === "string");
  } catch {
    throw new Refused(_("This JSON is not an export of games, or not a whole one."));
  }
  if (!games.length) throw new Refused(_("This export has no game to import. A deal that is secret has no record."));
  return { games, secret: all.length - games.length };
}

/** @param {Exported} game */
export const exportOf = (game) => new Blob([JSON.stringify({ games: [game] }, SENT)]);

/** @param {Exported} game */
export function label({ game, status, outcome = status, score, played_at: played }) {
  const names = JSON.parse(find("#game-names", HTMLElement).textContent ?? "");
  const day = new Date(played).toLocaleDateString(locale, { dateStyle: "medium" });
  return [names[game] ?? game, RESULTS[outcome] ?? RESULTS[status], _("Score {score}", { score }), day].join(" · ");
}
