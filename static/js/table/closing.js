// When a daily deal's board closes.

import { byId, write } from "./dom.js";

const SOON_MS = 15 * 60_000;

/** @param {number} time */
const timeOfDay = (time) => new Date(time).toLocaleTimeString([], { timeStyle: "short" });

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
  // Another try at a daily deal is on no board.
  if (!board) {
    const inTime = `Win by ${timeOfDay(streak)} to keep your streak.`;
    const tooLate = "This deal’s day is over. A win still counts for the trophy of that month.";
    return clock.drive(() => write(byId("closing"), clock.now < streak ? inTime : tooLate));
  }
  const open = `Today’s board closes at ${timeOfDay(board)}.`;
  const late = `The board has closed. Win by ${timeOfDay(streak)} to keep your streak.`;
  clock.drive(() => {
    const { now } = clock;
    write(byId("closing"), now < board ? open : now < streak ? late : "The board has closed.");
    byId("closing").classList.toggle("soon", now > board - SOON_MS && now < streak);
  });
}
