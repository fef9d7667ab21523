// Telling the player something, and asking them.

import { withSymbols } from "../common/card-symbols.js";
import { confirmed as agreedTo } from "../common/confirm.js";
import { find } from "./dom.js";

const SHOWN_MS = 6000;
const CARRIED = "patience-notice";
let timer = 0;

/** @param {string} message */
export function notify(message) {
  const notice = find("#notice", HTMLElement);
  notice.replaceChildren(withSymbols(message));
  clearTimeout(timer);
  timer = setTimeout(() => notice.replaceChildren(), SHOWN_MS);
}

/** @param {string} message */
export function notifyOnNextPage(message) {
  try {
    sessionStorage.setItem(CARRIED, message);
  } catch {
    // Storage is switched off. The next page shows the outcome anyway.
  }
}

export function showCarriedNotice() {
  try {
    const message = sessionStorage.getItem(CARRIED);
    sessionStorage.removeItem(CARRIED);
    if (message) notify(message);
  } catch {
    // Storage is switched off, so nothing was carried.
  }
}

/**
 * @param {string} question
 * @param {string} yes the label of the button that agrees
 * @returns {Promise<boolean>}
 */
export function confirmed(question, yes) {
  find("#confirm-question", HTMLElement).textContent = question;
  find("#confirm-yes", HTMLElement).textContent = yes;
  return agreedTo(find("#confirm", HTMLDialogElement));
}
