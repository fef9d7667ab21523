// The table page.

import { follow } from "../common/stream.js";
import { listenToButtons } from "./actions.js";
import { Clock } from "./clock.js";
import { followChallenge, followRace } from "./contest.js";
import { byId } from "./dom.js";
import { watchForEnding } from "./ending.js";
import { listenToKeys } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { listenToSettings } from "./settings.js";
import { showStatus } from "./status.js";
import { Table } from "./table.js";

/** @type {import("./types.js").Setup} */
const setup = JSON.parse(byId("setup").textContent ?? "");
const { game } = setup;
const table = new Table(setup);
const clock = new Clock(setup.now);

// Measuring the board has laid out the page. Drawing the cards gets a task of its own.
await new Promise((resolve) => setTimeout(resolve));

showStatus(table, clock);
watchForEnding(table);
listenToSettings(table);
listenToPointer(table);
listenToKeys(table, listenToButtons(table));
table.start();

if (game.race_id) followRace(table, clock);
else if (game.status === "playing") {
  follow(`/api/games/${game.id}/events`, (present) => table.session.receive(present));
}
if (game.challenge_id) void followChallenge(table, clock);
