// The table page.

import "../common/offline.js";
import { transportFor } from "./connection.js";
import { byId } from "./dom.js";
import { openTable } from "./opening.js";

/** @type {import("./types.js").Setup} */
const setup = JSON.parse(byId("setup").textContent ?? "");

await openTable(setup, await transportFor(setup.game.id));
