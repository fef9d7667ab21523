// A stored page was made for nobody in particular. This gives it the player's theme and cards.

import { preferences } from "./profile.js";

export function applyTheme() {
  const { theme, felt, back, four_colours: fourColours, large_print: largePrint } = preferences();
  const { dataset } = document.documentElement;
  const plain = `#back-${dataset.back}`;
  for (const [name, value] of Object.entries({ theme, felt, back, fourColours, largePrint })) {
    if (value !== undefined) dataset[name] = `${value}`;
  }
  for (const card of document.querySelectorAll(`:is(.picture, .dealing) use[href$="${plain}"]`)) {
    card.setAttribute("href", `${card.getAttribute("href")?.split("#")[0]}#back-${dataset.back}`);
  }
}
