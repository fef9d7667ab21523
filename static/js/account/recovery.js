// Shows a recovery code, the one time that the server gives it.

import { _ } from "../common/messages.js";
import { find, on } from "../site/dom.js";
import { beforeSending } from "../site/forms.js";
import { confirmed } from "../site/notices.js";

const ATTEMPT = "patience-attempt";
const UNSAVED = _("The code cannot be shown again, and without one a forgotten password locks you out.");
const dialog = find("#recovery", HTMLDialogElement);
const attempt = recalledAttempt();

/** The key by which the server knows a request whose answer was lost. It outlasts a reload. */
function recalledAttempt() {
  const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-");
  try {
    const key = sessionStorage.getItem(ATTEMPT) ?? fresh;
    sessionStorage.setItem(ATTEMPT, key);
    return key;
  } catch {
    return fresh;
  }
}

function forgetAttempt() {
  try {
    sessionStorage.removeItem(ATTEMPT);
  } catch {
    // Storage is switched off, so the key goes with the page.
  }
}

function show() {
  dialog.returnValue = "";
  dialog.showModal();
}

beforeSending("[data-repeatable]", async (body) => {
  body.attempt = attempt;
  return true;
});

on("answered", "form", HTMLFormElement, (_, { detail }) => {
  if (!detail?.recovery_code) return;
  forgetAttempt();
  find("#recovery-code", HTMLElement).textContent = detail.recovery_code;
  find("#recovery-copy", HTMLElement).dataset.copy = detail.recovery_code;
  show();
});

// Browsers let a page hold back only one Escape, so the question comes after the closing.
dialog.addEventListener("close", async () => {
  if (dialog.returnValue !== "saved" && !(await confirmed(UNSAVED, _("Close without saving")))) return show();
  // The player may be another one now, with other settings.
  location.replace(dialog.dataset.then ?? "/");
});
