// Calls to /api/offline, and what they have shown of whether the server is in reach.

import { api, ApiError } from "../common/api.js";
import { oneGuestAtATime } from "../common/preferences.js";
import { changeProfile } from "./profile.js";

/** @import { Player } from "./types.js" */
/** @typedef {{engine: string | null, player: Player | null, versions: Record<string, number>}} CheckIn */

/** How long an answer may take. A move has a copy to go on with, so it waits least. */
export const ANSWER_MS = { move: 3000, checkIn: 10_000, other: 30_000 };

/** @type {"unknown" | "reached" | "lost"} */
let reach = "unknown";

export const isServerInReach = () => reach === "reached" && navigator.onLine;
export const isServerLost = () => reach === "lost";
export const loseServer = () => void (reach = "lost");

/**
 * @param {string} method
 * @param {string} path
 * @param {object | undefined} body
 * @param {string} field that the answer must have: some Wi-Fi sign-in pages answer in JSON
 */
export async function call(method, path, body, field, milliseconds = ANSWER_MS.other) {
  const signal = AbortSignal.timeout(milliseconds);
  const answer = await api(method, `/api/offline${path}`, body, { signal });
  if (answer?.[field] === undefined) throw new ApiError(0, null);
  return answer;
}

/**
 * @param {boolean} join whether to make a guest, if nobody is signed in
 * @param {string[]} [games] to learn the versions of
 * @returns {Promise<CheckIn>}
 */
export async function checkIn(join, games = []) {
  const ask = () => call("POST", "", { join, games }, "versions", ANSWER_MS.checkIn);
  const answer = await (join ? oneGuestAtATime(ask) : ask());
  reach = "reached";
  changeProfile({ player: answer.player });
  return answer;
}
