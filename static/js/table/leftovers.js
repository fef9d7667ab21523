// Sends the moves that closed tables have left waiting, just as those tables would have.

import { ApiError } from "../common/api.js";
import { _ } from "../common/messages.js";
import { transportFor } from "./connection.js";
import { MoveQueue } from "./move-queue.js";
import { holdGame, isHeld } from "./open-games.js";
import { idsWithOutbox } from "./outbox.js";
import { Session } from "./session.js";

/** @import { Transport } from "./transport.js" */
/** @import { Traits } from "./types.js" */

const LOST = _("Some moves that were waiting in this browser could not be made.");

/**
 * @param {string} path of a table
 * @returns {Promise<Traits | undefined>} none if it is out of reach, or not this player's
 */
async function traitsAt(path) {
  const html = await fetch(path).then((answer) => answer.text()).catch(() => "");
  const setup = new DOMParser().parseFromString(html, "text/html").getElementById("setup");
  return JSON.parse(setup?.textContent ?? "{}").traits;
}

/**
 * @param {string} id of a game or a puzzle
 * @returns {Promise<[Traits, Transport] | undefined>}
 */
async function tableOf(id) {
  const ofGame = await traitsAt(`/games/${id}`);
  if (ofGame) return [ofGame, await transportFor(id)];
  const ofPuzzle = await traitsAt(`/puzzles/${id}`);
  return ofPuzzle && [ofPuzzle, new (await import("../puzzle/transport.js")).PuzzleTransport(id)];
}

/**
 * @param {string} id
 * @param {(problem: string) => void} report
 * @returns {Promise<boolean>} whether none is left
 */
async function send(id, report) {
  const table = !(await isHeld(id)) && (await tableOf(id));
  if (!table) return false;
  const [traits, transport] = table;
  const session = new Session(new MoveQueue(await transport.read(), traits), transport);
  // Its table may have been opened meanwhile.
  if (await isHeld(id)) return false;
  const { queue } = session;
  queue.onUpset = (refusal) => refusal && report(LOST);
  await new Promise((resolve) => {
    const letGo = holdGame(() => queue.game.id, stop);
    function stop() {
      session.stop();
      resolve(letGo());
    }
    void session.resume().then(() => {
      session.onChange = () => (session.isSaved || session.isSignedOut) && stop();
      session.onChange();
    });
  });
  return session.isSaved && !session.isSignedOut;
}

/**
 * @param {(problem: string) => void} report
 * @returns {Promise<boolean>} whether any game has got its moves
 */
export async function sendLeftovers(report) {
  const sent = idsWithOutbox().map((id) =>
    send(id, report).catch((error) => (error instanceof ApiError ? false : Promise.reject(error))),
  );
  return (await Promise.all(sent)).includes(true);
}
