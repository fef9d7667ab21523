// A form with a choice of games shows the options of the chosen one.

import "./presets.js";
import { findAll, on } from "../site/dom.js";

on("change", "form [name=game]", HTMLSelectElement, (select) => {
  for (const group of findAll("[data-game]", HTMLFieldSetElement, select.form ?? select)) {
    group.hidden = group.disabled = group.dataset.game !== select.value;
  }
});
