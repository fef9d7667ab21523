// A race's result at the table. The words are the server's, as in the room.

import { _, sentences } from "../common/messages.js";
import { byId, write } from "../table/dom.js";
import { offerNext } from "./offers.js";

/**
 * @typedef {object} RaceResult
 * @property {string} summary
 * @property {string | null} note
 * @property {{label: string, path: string, body: object, note: string | null} | null} next
 */

/** @param {{result: RaceResult | null, rating_note: string | null}} race */
export function showRaceResult({ result, rating_note: ratingNote }) {
  write(byId("race-summary"), result?.summary ?? _("The race is still on."));
  write(byId("race-notes"), sentences(result?.note, ratingNote));
  write(byId("race-next"), result?.next?.note ?? "");
  byId("rematch-waits").hidden = !result?.next?.note;
  byId("play-on").hidden = Boolean(result?.next?.note);
  if (result?.next) offerNext(result.next.label, result.next.path, result.next.body, "races");
}
