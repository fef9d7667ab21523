// Handing a text on: by the device's share sheet, or by the clipboard.

import { _ } from "../common/messages.js";

/**
 * The old way, for plain HTTP, where browsers offer no navigator.clipboard.
 * @param {string} text
 * @param {HTMLElement} button
 */
function copyBySelecting(text, button) {
  const area = document.createElement("textarea");
  area.className = "visually-hidden";
  area.readOnly = true;
  area.value = text;
  // Beside the button, as nothing outside an open dialog can be selected.
  button.after(area);
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  button.focus();
  return copied;
}

/**
 * @param {string} text
 * @param {HTMLElement} button
 * @returns {Promise<boolean>} false if the player had to copy it by hand
 */
export async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    if (copyBySelecting(text, button)) return true;
    prompt(_("Copy this:"), text);
    return false;
  }
}

/**
 * @param {string} text
 * @param {HTMLElement} button
 * @returns {Promise<boolean>} whether it was copied, for want of a share sheet
 */
export async function share(text, button) {
  try {
    await navigator.share({ text });
    return false;
  } catch (error) {
    const wasCancelled = error instanceof DOMException && error.name === "AbortError";
    return !wasCancelled && copy(text, button);
  }
}
