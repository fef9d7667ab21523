// The table page for a game in this browser. The page was made for its options, with a sample game.

import { _, sentences } from "../common/messages.js";
import { linkTo } from "../table/branches.js";
import { byId } from "../table/dom.js";
import { say } from "../table/messages.js";
import { openTable } from "../table/opening.js";
import { showPreferences } from "../table/settings.js";
import "./background.js";
import { Engine } from "./engine.js";
import { isPlayable } from "./games.js";
import { preferences } from "./profile.js";
import { findGame } from "./store.js";
import { applyTheme } from "./theme.js";
import { CopyTransport } from "./transport.js";

/** @import { Setup } from "../table/types.js" */
/** @import { LocalGame } from "./types.js" */

const UNRANKED = _("This game was dealt offline. It is not ranked.");
const UNOWNED = _("You are signed out, so it stays on this device.");
/** @type {Record<string, string>} */
const INSTEAD = {
  shuffle: _("No such deal is at hand offline, so this one is random."),
  winnable: _("No deal of that level is at hand offline. This one can be won."),
};

/** @type {Setup} */
const sample = JSON.parse(byId("setup").textContent ?? "");
const id = location.pathname.split("/")[3];

/**
 * @param {Setup} setup
 * @param {LocalGame["kept"]} kept
 */
function describe({ game, preferences }, { asked_level: level, from_link: fromLink = false }) {
  /** @param {string | null} value */
  const choiceOf = (value) => byId("confirm-new").querySelector(`[name=level][value="${value ?? ""}"]`);
  const grade = game.level && choiceOf(game.level)?.parentElement?.textContent?.trim();
  const facts = [/^\d+$/.test(game.seed ?? "") && _("Deal {number}", { number: `${game.seed}` }), grade];
  for (const textContent of facts.filter(Boolean)) {
    byId("standing").before(Object.assign(document.createElement("span"), { textContent }));
  }
  byId("intro").hidden = preferences.introduced.includes(game.game) || game.status !== "playing";
  choiceOf(null)?.removeAttribute("checked");
  choiceOf(level)?.setAttribute("checked", "");
  byId("confirm-new").querySelector(".deal-options")?.toggleAttribute("data-from-link", fromLink);
}

/** @param {LocalGame} game */
function greet({ owner }) {
  const dealt = new URLSearchParams(location.search).get("dealt");
  const notes = sentences(dealt && UNRANKED, INSTEAD[dealt ?? ""], owner === null && UNOWNED);
  if (notes) say(notes, "upset");
  history.replaceState(null, "", location.pathname);
}

/** @param {LocalGame} stored */
async function open(stored) {
  const engine = Engine.ofPage();
  const transport = new CopyTransport(stored, engine, (problem) => say(problem, "upset"));
  const setup = {
    ...sample,
    game: await transport.read(),
    preferences: { ...sample.preferences, ...preferences() },
    now: performance.timeOrigin,
  };
  linkTo(sample.game.id, setup.game.id);
  describe(setup, stored.kept);
  showPreferences(await openTable(setup, transport));
  greet(stored);
  // Only now, so that the cards do not wait for it.
  engine.start();
}

applyTheme();
const stored = await findGame(id).catch(() => undefined);
if (stored && isPlayable(stored)) await open(stored);
else location.replace(`/games/${stored?.storedAs ?? id}`);
