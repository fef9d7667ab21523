// Shows a recovery code, the one time that the server gives it.

import { find, on } from "./dom.js";

const dialog = find("#recovery", HTMLDialogElement);

on("answered", "form", HTMLFormElement, (_, { detail }) => {
  if (!detail?.recovery_code) return;
  find("#recovery-code", HTMLElement).textContent = detail.recovery_code;
  find("#recovery-copy", HTMLElement).dataset.copy = detail.recovery_code;
  dialog.showModal();
});

// The player may be another one now, with other settings.
dialog.addEventListener("close", () => location.replace(location.pathname));
