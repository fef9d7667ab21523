// The ways out of a game: giving up, a new deal, the same deal again, a challenge.
// None is kept for later: what cannot be done now is refused.

import { confirmed } from "../common/confirm.js";
import { rememberOptions } from "../common/deal-options.js";
import { _ } from "../common/messages.js";
import { byId, dialog, write } from "./dom.js";
import { hush, say } from "./messages.js";

/** @import { Table } from "./table.js" */
/** @import { Game } from "./types.js" */

/**
 * What ending the game now would do. Nothing is lost by ending one that is sure to win.
 * @param {Table} table
 * @returns {Promise<"settled" | "untouched" | "stuck" | "at stake">}
 */
async function stateOf({ session, queue }) {
  if (!session.isSaved) say(_("Saving…"), "wait");
  await session.saved();
  hush("wait");
  const { game } = queue;
  if (game.status !== "playing" || game.can_finish || game.outcome === "won_race") return "settled";
  // Even an untouched one moves the rating.
  if ("puzzle" in game) return "at stake";
  if (game.stuck) return "stuck";
  const countsUnplayed = game.contest?.one_try;
  return countsUnplayed || game.version + game.hints > 0 ? "at stake" : "untouched";
}

/** @param {Table} table */
const isAtStake = async (table) => (await stateOf(table)) === "at stake";

/**
 * @param {Table} table
 * @param {() => Promise<Game>} makeNext
 */
async function moveOn({ session }, makeNext) {
  // The game that is left behind needs no ending.
  document.body.classList.add("leaving");
  showWait(_("Dealing…"));
  try {
    await session.end(false);
    location.replace(session.transport.addressOf(await makeNext()));
  } catch (error) {
    document.body.classList.remove("leaving");
    throw error;
  }
}

/** @param {string} text */
function showWait(text) {
  if (dialog("ending").open) write(byId("ending-note"), text);
  else say(text, "wait");
}

/** @param {Table} table */
export async function giveUp(table) {
  const state = await stateOf(table);
  // The prompt at a dead end comes up under the finger that is tapping the stock.
  const question = state === "stuck" ? "confirm-end" : state === "at stake" && "confirm-resign";
  if (!question || (await confirmed(dialog(question)))) await table.session.end(true);
}

/** The form starts from this game's options. */
const dealForm = () => /** @type {HTMLFormElement} */ (byId("confirm-new").firstElementChild);

/** @param {Table} table */
export async function newDeal(table) {
  dealForm().reset();
  await ((await isAtStake(table)) ? chooseDeal(table) : dealAsChosen(table));
}

/** @param {Table} table */
export async function chooseDeal(table) {
  const question = dialog("confirm-new");
  question.classList.toggle("at-stake", await isAtStake(table));
  dealForm().reset();
  if (await confirmed(question)) await dealAsChosen(table);
}

/** @param {Table} table */
function dealAsChosen(table) {
  const { level, ...options } = /** @type {Record<string, string>} */ (
    Object.fromEntries(new FormData(dealForm()))
  );
  const isChanged = [...dealForm().querySelectorAll("input")].some(
    (input) => input.checked !== input.defaultChecked,
  );
  if (isChanged) rememberOptions(table.game.game, options);
  const fromLink = !isChanged && dealForm().querySelector("[data-from-link]") !== null;
  const sort = level === "winnable" ? { winnable: true } : { level: level || undefined };
  return moveOn(table, async () => {
    // In this order, a deal that is refused costs the player nothing.
    const wanted = { game: table.game.game, options, ...sort, from_link: fromLink };
    const next = await table.session.transport.deal(wanted, showWait);
    await table.session.end(true);
    return next;
  });
}

/** @param {Table} table */
export async function restart(table) {
  const state = await stateOf(table);
  if (state === "untouched" && table.game.ranked) {
    // A second try would have the same cards, and no rank.
    say(_("This is already the start of the deal."), "refusal");
  } else if (state !== "at stake" || (await confirmed(dialog("confirm-restart")))) {
    await moveOn(table, () => table.session.transport.restart());
  }
}

/** @param {Table} table */
export async function challenge(table) {
  const { id } = await table.session.transport.challenge();
  location.assign(`/challenges/${id}`);
}
