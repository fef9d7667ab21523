// What every page but the table does.

import "../common/offline.js";
import { keysWith } from "../common/storage.js";
import "./clipboard.js";
import "./forms.js";
import "./htmx-swaps.js";
import "./player-menu.js";
import { find, on, onContent } from "./dom.js";
import { showCarriedNotice } from "./notices.js";
import { localiseTimes } from "./times.js";

onContent(localiseTimes);
showCarriedNotice();

on("click", "[data-open]", HTMLElement, (button) => {
  find(`#${button.dataset.open}`, HTMLDialogElement).showModal();
});
on("click", "[data-close]", HTMLElement, (button) => button.closest("dialog")?.close());
on("focusin", "input[readonly]", HTMLInputElement, (input) => input.select());

async function sendUnsent() {
  if (keysWith("patience:unsent").length) await (await import("./unsent.js")).sendUnsent();
}

void sendUnsent();
for (const type of ["online", "focus"]) addEventListener(type, sendUnsent);

// A page that Back brings out of the browser's cache knows nothing of the game played since.
addEventListener("pageshow", (event) => event.persisted && location.reload());
