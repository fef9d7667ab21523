// A stored page was made for nobody in particular. This gives it the player's theme and cards.

import { showLook } from "../common/preferences.js";
import { preferences } from "./profile.js";

export function applyTheme() {
  const { dataset } = document.documentElement;
  const plain = `#back-${dataset.back}`;
  showLook(preferences());
  for (const card of document.querySelectorAll(`:is(.picture, .dealing) use[href$="${plain}"]`)) {
    card.setAttribute("href", `${card.getAttribute("href")?.split("#")[0]}#back-${dataset.back}`);
  }
}
