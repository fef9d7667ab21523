// When a daily deal's board closes.

import { _, locale, sentences } from "../common/messages.js";
import { byId, write } from "./dom.js";

const SOON_MS = 15 * 60_000;

/** @param {number} time */
const timeOfDay = (time) => new Date(time).toLocaleTimeString(locale, { timeStyle: "short" });

/**
 * @param {import("./types.js").Game} game
 * @param {import("./clock.js").Clock} clock
 */
export function showClosing({ board_closes_at: board, streak_closes_at: streak, contest }, clock) {
  // Once its day is over there is no other try to promise.
  const givingUp = byId("giving-up");
  clock.drive(() => {
    if (clock.now >= (contest?.closes_at ?? 0)) write(givingUp, givingUp.dataset.onceClosed ?? "");
  });
  if (!streak) return;
  const inTime = _("Win by {time} to keep your streak.", { time: timeOfDay(streak) });
  // Another try at a daily deal is on no board.
  if (!board) {
    const tooLate = _("This deal’s day is over. A win still counts for the trophy of that month.");
    return clock.drive(() => write(byId("closing"), clock.now < streak ? inTime : tooLate));
  }
  // Translators: the board is the leaderboard of a daily deal.
  const open = _("Today’s board closes at {time}.", { time: timeOfDay(board) });
  const closed = _("The board has closed.");
  clock.drive(() => {
    const { now } = clock;
    write(byId("closing"), now < board ? open : sentences(closed, now < streak && inTime));
    byId("closing").classList.toggle("soon", now > board - SOON_MS && now < streak);
  });
}
