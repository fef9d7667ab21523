// Buttons that copy their `data-copy`. With `data-share`, they try the share sheet first.

import { _ } from "../common/messages.js";
import { copy, share } from "../result/share.js";
import { on } from "./dom.js";
import { notify } from "./notices.js";

const SAID_MS = 2000;

on("click", "[data-copy]", HTMLElement, async (button) => {
  const handOn = "share" in button.dataset ? share : copy;
  if (!(await handOn(button.dataset.copy ?? "", button))) return;
  if (!button.closest("dialog")) return notify(_("Copied."));
  // A notice would lie behind the dialog.
  const label = button.lastChild;
  if (!label || "saysCopied" in button.dataset) return;
  const before = label.textContent;
  label.textContent = _("Copied");
  button.dataset.saysCopied = "";
  setTimeout(() => {
    label.textContent = before;
    delete button.dataset.saysCopied;
  }, SAID_MS);
});
