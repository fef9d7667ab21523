// Saves the export once all of it is here. A plain download would fail without a word.

import { api } from "../common/api.js";
import { find, on } from "../site/dom.js";
import { attempt } from "../site/forms.js";
import { saveFile } from "../site/saving.js";

on("click", "#export a", HTMLAnchorElement, (link, event) => {
  event.preventDefault();
  attempt(find("#export", HTMLFormElement), async () => {
    const text = JSON.stringify(await api("GET", link.href), null, 1);
    saveFile(new Blob([text, "\n"], { type: "application/json" }), "patience-games.json");
  });
});
