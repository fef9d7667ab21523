// Before a guest signs in as somebody else: asks what is to become of their games.

import { api } from "../common/api.js";
import { _, formatList, ngettext, sentences } from "../common/messages.js";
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

/** @param {GuestSummary} guest */
function ifBrought({ ranked_games: ranked, ranked_wins: wins, best_streak: streak, on_boards: onBoards, other_devices: others }) {
  // Translators: this and the next three are listed in "You lose {losses}.", and only there.
  const ranking = ngettext("the ranking of {count} game", "the ranking of {count} games", ranked);
  const losses = [
    wins ? ngettext("the ranking of {count} game ({wins} won)", "the ranking of {count} games ({wins} won)", ranked, { wins }) : ranked && ranking,
    streak > 1 && _("a streak of {streak}", { streak }),
    onBoards && _("all places on the boards"),
  ].flatMap((loss) => loss || []);
  return sentences(
    _("They join your history, unranked, and the guest is gone for good."),
    losses.length && _("You lose {losses}.", { losses: formatList(losses) }),
    others && ngettext("That signs out {count} other device.", "That signs out {count} other devices.", others),
  );
}

/** @param {GuestSummary} guest */
function ifLeft({ other_devices: others }) {
  const reach = others
    ? ngettext("Only its {count} other device can then play as it.", "Only its {count} other devices can then play as it.", others)
    : _("Nobody can play as it or open its history again.");
  return sentences(_("The guest keeps its games and places."), reach);
}

/** @param {GuestSummary} guest */
const summaryOf = ({ games, name }) =>
  ngettext("This browser has played {count} game as the guest {name}.", "This browser has played {count} games as the guest {name}.", games, { name });

beforeSending("[data-signs-in]", async (body) => {
  // Asked now, since the page may be older than the guest.
  /** @type {GuestSummary | null} */
  const guest = await api("GET", "/api/account/stake");
  if (!guest?.is_guest || guest.has_card || !(guest.games || guest.other_devices)) return true;
  const dialog = find("#guest-choice", HTMLDialogElement);
  find("#guest-summary", HTMLElement).textContent = summaryOf(guest);
  find("#if-brought", HTMLElement).textContent = ifBrought(guest);
  find("#if-left", HTMLElement).textContent = ifLeft(guest);
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  body.bring_guest = dialog.returnValue === "bring";
  return dialog.returnValue !== "";
});
