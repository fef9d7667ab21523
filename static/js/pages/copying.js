// Buttons that copy their `data-copy`.

import { on } from "./dom.js";
import { notify } from "./notices.js";

const SAID_MS = 2000;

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

on("click", "[data-copy]", HTMLElement, async (button) => {
  const text = button.dataset.copy ?? "";
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyBySelecting(text, button)) return void prompt("Copy this:", text);
  }
  if (!button.closest("dialog")) return notify("Copied.");
  // A notice would lie behind the dialog.
  const label = button.lastChild;
  if (!label || label.textContent === "Copied") return;
  const before = label.textContent;
  label.textContent = "Copied";
  setTimeout(() => (label.textContent = before), SAID_MS);
});
