// The form that opens a race shows the options of the chosen game.

import "../lobby/presets.js";
import { findAll, on } from "../site/dom.js";

on("change", "#host [name=game]", HTMLSelectElement, (select) => {
  for (const group of findAll("#host [data-game]", HTMLFieldSetElement)) {
    group.hidden = group.disabled = group.dataset.game !== select.value;
  }
});
