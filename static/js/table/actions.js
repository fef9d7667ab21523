// What the buttons do. Each names its action in `data-action`; keys use the same names.

import { ApiError } from "../common/api.js";
import { hint, verdict } from "./advice.js";
import { byId, dialog } from "./dom.js";
import { openEnding } from "./ending.js";
import { challenge, giveUp, newDeal, restart } from "./leaving.js";
import { say } from "./messages.js";

/** @param {string} action */
const buttonOf = (action) => document.querySelector(`[data-action="${action}"]`);

/**
 * @param {import("./table.js").Table} table
 * @returns {(action: string) => void}
 */
export function listenToButtons(table) {
  /** @param {"undo" | "redo" | "finish"} move */
  const command = (move) => () => table.enter({ kind: "command", move });

  /** @type {Record<string, () => void | Promise<void>>} */
  const actions = {
    undo: command("undo"),
    redo: command("redo"),
    finish: command("finish"),
    turn: () => table.enter({ kind: "turn" }),
    hint: () => hint(table),
    verdict: () => verdict(table),
    new: () => newDeal(table),
    restart: () => restart(table),
    resign: () => giveUp(table),
    challenge: () => challenge(table),
    result: () => openEnding(table.game),
    menu: () => dialog("menu").showModal(),
    keys: () => dialog("keys").showModal(),
    settings: () => dialog("settings").showModal(),
    intro: () => void (byId("intro").hidden = false),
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
    const isOffered = buttonOf(action) || (action === "turn" && "s" in table.game.piles);
    if (!isOffered || underWay.has(action) || document.body.classList.contains("leaving")) return;
    const work = actions[action]();
    if (!work) return;
    underWay.add(action);
    work.catch(report).finally(() => underWay.delete(action));
  }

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

/** @param {unknown} error */
function report(error) {
  if (!(error instanceof ApiError)) throw error;
  if (dialog("ending").open) byId("ending-note").textContent = error.message;
  else say(error.message, "refusal");
}
