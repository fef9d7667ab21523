// Buttons that copy their `data-copy`. With `data-share`, they try the share sheet first.

import { copy, share } from "../result/share.js";
import { on } from "./dom.js";
import { notify } from "./notices.js";

const SAID_MS = 2000;

on("click", "[data-copy]", HTMLElement, async (button) => {
  const handOn = "share" in button.dataset ? share : copy;
  if (!(await handOn(button.dataset.copy ?? "", button))) return;
  if (!button.closest("dialog")) return notify("Copied.");
  // A notice would lie behind the dialog.
  const label = button.lastChild;
  if (!label || label.textContent === "Copied") return;
  const before = label.textContent;
  label.textContent = "Copied";
  setTimeout(() => (label.textContent = before), SAID_MS);
});
