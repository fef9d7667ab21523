// The menu under the player's name closes as menus do.

import { find, on } from "./dom.js";

/** @param {Event} event */
function closeUnlessInside({ target }) {
  const menu = document.querySelector("#who[open]");
  if (target instanceof Node && !menu?.contains(target)) menu?.removeAttribute("open");
}

for (const type of ["pointerdown", "focusin"]) document.addEventListener(type, closeUnlessInside);
// A link to a part of this very page loads no new one.
on("click", "#who a", HTMLElement, (link) => link.closest("details")?.removeAttribute("open"));
on("keydown", "#who[open]", HTMLDetailsElement, (menu, { key }) => {
  if (key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary")?.focus();
});
on("click", "[data-player-menu]", HTMLElement, () => {
  find("#who", HTMLDetailsElement).open = true;
  find("#who .switch-player :is(button, a)", HTMLElement).focus();
});
