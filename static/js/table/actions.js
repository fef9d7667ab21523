// What the buttons do. Each names its action in `data-action`; keys use the same names.

import { ApiError } from "../common/api.js";
import { confirmed } from "../common/confirm.js";
import { followWay, hint, leaveWay, showWay, verdict, why } from "./advice.js";
import { byId, dialog } from "./dom.js";
import { openEnding } from "./ending.js";
import { challenge, chooseDeal, giveUp, newDeal, restart } from "./leaving.js";
import { hush, say } from "./messages.js";

/** @import { Table } from "./table.js" */

/** @param {string} action */
const buttonOf = (action) => document.querySelector(`[data-action="${action}"]`);

/**
 * @param {Table} table
 * @returns {(action: string) => void}
 */
export function listenToButtons(table) {
  /** @param {string} id */
  const open = (id) => () => dialog(id).showModal();

  /** @type {Record<string, () => void | Promise<void>>} */
  const actions = {
    undo: () => table.enter({ kind: "undo" }),
    redo: () => table.enter({ kind: "redo" }),
    turn: () => (table.traits.shuffles ? shuffle(table) : table.enter({ kind: "turn" })),
    finish: () => table.session.end(false),
    hint: () => hint(table),
    why: () => why(table),
    verdict: () => verdict(table, "confirm-verdict"),
    back: () => verdict(table, "confirm-back"),
    way: () => showWay(table),
    "leave-way": () => leaveWay(table),
    new: () => newDeal(table),
    options: () => chooseDeal(table),
    restart: () => restart(table),
    resign: () => giveUp(table),
    challenge: () => challenge(table),
    result: () => openEnding(table.game),
    menu: open("menu"),
    keys: open("keys"),
    pause: open("pause"),
    scoring: open("scoring"),
    settings: open("settings"),
    help: open("help"),
    fan() {
      const fannedOut = buttonOf("fan")?.getAttribute("aria-pressed") !== "true";
      buttonOf("fan")?.setAttribute("aria-pressed", `${fannedOut}`);
      table.board.restyle({ fannedOut });
    },
  };

  /** @type {Set<string>} so that an impatient second click does not deal twice */
  const underWay = new Set();

  /** @param {string} action */
  function act(action) {
    // The page has buttons only for what this game offers.
    const isOffered = buttonOf(action) || (action === "turn" && table.board.pileOf("stock"));
    if (!isOffered || underWay.has(action) || document.body.classList.contains("leaving")) return;
    const work = actions[action]();
    if (!work) return;
    underWay.add(action);
    work.catch((error) => report(table, error)).finally(() => underWay.delete(action));
  }

  followWay(table, () => act("hint"));

  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const button = target.closest("[data-action]");
    if (!(button instanceof HTMLElement) || button.getAttribute("aria-disabled") === "true") return;
    dialog("menu").close();
    act(button.dataset.action ?? "");
  });

  for (const each of document.querySelectorAll("dialog")) {
    // A last hasty tap on the cards must not close the result.
    if (each.id === "ending") continue;
    // Its contents fill it, so only a press on the backdrop reaches the dialog itself.
    each.addEventListener("click", ({ target }) => target === each && each.close());
  }
  return act;
}

/**
 * There are few such redeals, so the player is asked first while cards can still move.
 * @param {Table} table
 */
async function shuffle(table) {
  await table.session.saved();
  const { legal, version } = table.game;
  if (!legal.includes("redeal")) return table.enter({ kind: "turn" });
  const isMeant = legal.length === 1 || table.hint?.move === "redeal";
  if (isMeant || (await confirmed(dialog("confirm-redeal")))) await table.session.ask("redeal", version);
}

/**
 * @param {Table} table
 * @param {unknown} error
 */
function report(table, error) {
  if (!(error instanceof ApiError)) throw error;
  hush("wait");
  if (dialog("ending").open) byId("ending-note").textContent = error.message;
  else say(error.message, "refusal");
  // It may be the first sign of being offline, signed out, or behind another device.
  table.session.probe();
}
