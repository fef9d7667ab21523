// The table page for a puzzle.

import { api, ApiError } from "../common/api.js";
import { listenToButtons } from "../table/actions.js";
import { Clock } from "../table/clock.js";
import { byId, dialog } from "../table/dom.js";
import { listenToKeys } from "../table/keyboard.js";
import { say } from "../table/messages.js";
import { listenToPointer } from "../table/pointer.js";
import { listenToSettings } from "../table/settings.js";
import { showStatus } from "../table/status.js";
import { Table } from "../table/table.js";
import { showTask } from "./task.js";
import { PuzzleTransport } from "./transport.js";

/** @type {import("../table/types.js").Setup} */
const setup = JSON.parse(byId("setup").textContent ?? "");
const table = new Table(setup, new PuzzleTransport(setup.game.id));
const answer = () => /** @type {import("./task.js").Try} */ (table.game).puzzle.answer;

async function playOn() {
  dialog("menu").close();
  try {
    const { id } = await api("POST", "/api/records", new Blob([answer()?.record ?? ""]));
    location.assign(`/games/${id}`);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    say(error.message, "refusal");
  }
}

showStatus(table, new Clock(setup.now));
showTask(table);
table.watchers.push(() => {
  const source = answer()?.game_id;
  byId("play-on").hidden = !answer();
  Object.assign(byId("own-game"), { hidden: !source, href: `/games/${source}/replay` });
});
byId("play-on").addEventListener("click", playOn);
listenToSettings(table);
listenToPointer(table);
listenToKeys(table, listenToButtons(table));
table.start();
for (const news of ["online", "offline"]) addEventListener(news, () => table.session.probe());
