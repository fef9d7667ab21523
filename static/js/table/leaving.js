// The ways out of a game: giving up, a new deal, the same deal again, a challenge.

import { api } from "../common/api.js";
import { confirmed } from "./dom.js";

/** @import { Table } from "./table.js" */

/**
 * Whether the player is content to end the game. Nothing is at stake in one that is over or stuck.
 * @param {Table} table
 * @param {string} question the id of the dialog that asks
 */
async function mayEnd(table, question) {
  const { status, stuck } = table.game;
  return status !== "playing" || (stuck && table.session.isSettled) || confirmed(question);
}

/**
 * @param {Table} table
 * @param {() => Promise<{id: string}>} makeNext
 */
async function moveOn(table, makeNext) {
  // The game that is left behind needs no ending.
  document.body.classList.add("leaving");
  try {
    await table.session.settled();
    location.replace(`/games/${(await makeNext()).id}`);
  } catch (error) {
    document.body.classList.remove("leaving");
    throw error;
  }
}

/** @param {Table} table */
export async function giveUp(table) {
  if (await mayEnd(table, "confirm-resign")) table.enter({ kind: "command", move: "resign" });
}

/** @param {Table} table */
export async function newDeal(table) {
  if (!(await mayEnd(table, "confirm-new"))) return;
  await moveOn(table, async () => {
    const { game, options, winnable } = table.game;
    // In this order, a deal that is refused costs the player nothing.
    const next = await api("POST", "/api/games", { game, options, winnable });
    table.enter({ kind: "command", move: "resign" });
    await table.session.settled();
    return next;
  });
}

/** @param {Table} table */
export async function restart(table) {
  if (!(await mayEnd(table, "confirm-restart"))) return;
  await moveOn(table, () => api("POST", `/api/games/${table.game.id}/restart`, {}));
}

/** @param {Table} table */
export async function challenge(table) {
  const { id } = await api("POST", `/api/games/${table.game.id}/challenge`);
  location.assign(`/challenges/${id}`);
}
