// What a stored page does, when it stands in for one of the server's.

import { _ } from "../common/messages.js";
import { fillIn } from "../common/preferences.js";
import { setLevel } from "../lobby/deal-form.js";
import { find, findAll } from "../site/dom.js";
import { beforeSending, go } from "../site/forms.js";
import "./background.js";
import { addressOf, dealingAddress, isPlayable } from "./games.js";
import { itemFor } from "./game-list.js";
import { preferences, profile } from "./profile.js";
import { isServerInReach } from "./server.js";
import { allGames } from "./store.js";
import { syncs } from "./sync.js";
import { applyTheme } from "./theme.js";

/** @import { LocalGame } from "./types.js" */

function showPlayer() {
  applyTheme();
  fillIn(document.getElementById("settings-form") ?? new DocumentFragment(), preferences());
  for (const form of findAll("form[data-deal]", HTMLFormElement)) {
    const level = profile().player?.levels[form.dataset.deal ?? ""];
    if (level !== undefined) setLevel(form, level ?? "");
  }
  const name = Object.assign(document.createElement("bdi"), { textContent: profile().player?.name });
  if (profile().player) find("#who summary", HTMLElement).lastChild?.replaceWith(name);
  find("#nobody-here", HTMLElement).hidden = Boolean(profile().player);
}

/** @param {LocalGame[]} games */
function offerToContinue(games) {
  const open = games.filter(({ shown }) => shown.status === "playing" && shown.version + shown.hints);
  if (!open.length) return;
  if (new URLSearchParams(location.search).has("launch")) return location.replace(addressOf(open[0]));
  offerWayBack(open[0], _("Continue your game"));
  const section = document.importNode(find("#local-games", HTMLTemplateElement).content, true);
  find("ul", HTMLElement, section).append(...open.map(itemFor));
  find("#main .content", HTMLElement).prepend(section);
}

/**
 * @param {LocalGame} game
 * @param {string} words
 */
function offerWayBack(game, words) {
  const back = { className: "button gold", href: addressOf(game), textContent: words };
  find("form[data-deal] > button", HTMLElement).classList.replace("gold", "on-felt");
  find("form[data-deal]", HTMLElement).prepend(Object.assign(document.createElement("a"), back));
}

// Spares the wait for a server that has just failed to answer.
beforeSending("form[data-deal]", async (body) => {
  if (isServerInReach()) return true;
  await go(dealingAddress({ game: body.game, ...body }));
  return false;
});
syncs.addEventListener("reached", () => {
  find("#still-offline", HTMLElement).hidden = true;
  find("#back-online", HTMLElement).hidden = false;
});
showPlayer();

const games = (await allGames().catch(() => [])).filter(isPlayable);
/** @param {string | null | undefined} id */
const copyOf = (id) => games.find(({ storedAs }) => storedAs === id);
const asked = copyOf(/^\/games\/(\w+)$/.exec(location.pathname)?.[1]);
const cameFrom = copyOf(new URLSearchParams(location.search).get("from"));
if (asked) location.replace(addressOf(asked));
else if (location.pathname === "/") offerToContinue(games);
else if (cameFrom && location.pathname.startsWith("/rules/")) offerWayBack(cameFrom, _("Back to your game"));
else if (location.pathname.startsWith("/games/")) find("#game-waits", HTMLElement).hidden = false;
