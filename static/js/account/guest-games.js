// Before a guest signs in as somebody else: asks what is to become of their games.

import { api } from "../common/api.js";
import { find } from "../site/dom.js";
import { beforeSending } from "../site/forms.js";

/**
 * @typedef {object} GuestSummary
 * @property {string} name
 * @property {boolean} is_guest
 * @property {boolean} has_card
 * @property {number} games
 * @property {number} ranked_games
 * @property {number} ranked_wins
 * @property {number} best_streak
 * @property {boolean} on_boards
 * @property {number} other_devices
 */

const list = new Intl.ListFormat("en-GB");

/**
 * @param {number} number
 * @param {string} noun
 */
const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {GuestSummary} guest */
function ifBrought({ ranked_games: ranked, ranked_wins: wins, best_streak: streak, on_boards: onBoards, other_devices: others }) {
  const losses = [
    ranked && `the ranking of ${counted(ranked, "game")}${wins ? ` (${wins} won)` : ""}`,
    streak > 1 && `a streak of ${streak}`,
    onBoards && "all places on the boards",
  ].flatMap((loss) => loss || []);
  return [
    "They join your history, unranked, and the guest is gone for good.",
    losses.length ? `You lose ${list.format(losses)}.` : "",
    others ? `That signs out ${counted(others, "other device")}.` : "",
  ].join(" ");
}

/** @param {GuestSummary} guest */
function ifLeft({ other_devices: others }) {
  const reach = others
    ? `Only its ${counted(others, "other device")} can then play as it.`
    : "Nobody can play as it or open its history again.";
  return `The guest keeps its games and places. ${reach}`;
}

beforeSending("[data-signs-in]", async (body) => {
  // Asked now, since the page may be older than the guest.
  /** @type {GuestSummary | null} */
  const guest = await api("GET", "/api/account/stake");
  if (!guest?.is_guest || guest.has_card || !(guest.games || guest.other_devices)) return true;
  const dialog = find("#guest-choice", HTMLDialogElement);
  find("#guest-summary", HTMLElement).textContent = `This browser has played ${counted(guest.games, "game")} as the guest ${guest.name}.`;
  find("#if-brought", HTMLElement).textContent = ifBrought(guest);
  find("#if-left", HTMLElement).textContent = ifLeft(guest);
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  body.bring_guest = dialog.returnValue === "bring";
  return dialog.returnValue !== "";
});
