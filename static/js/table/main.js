// The table page.

import "../common/offline.js";
import { connect } from "./connection.js";
import { byId } from "./dom.js";
import { say } from "./messages.js";
import { openTable } from "./opening.js";

/** @type {import("./types.js").Setup} */
const setup = JSON.parse(byId("setup").textContent ?? "");
const { transport, game } = await connect(setup.game, (problem) => say(problem, "upset"));

await openTable({ ...setup, game }, transport, setup.game.id);
