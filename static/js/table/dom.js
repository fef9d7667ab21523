// Finding and filling the page's parts.

import { showText } from "../common/card-symbols.js";

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/**
 * @param {Element} element
 * @param {string | number} text
 */
export const write = (element, text) => showText(element, `${text}`);
