// Saves the export once all of it is here. A plain download would fail without a word.

import { api } from "../common/api.js";
import { find, on } from "../site/dom.js";
import { attempt } from "../site/forms.js";

const KEPT_MS = 60_000;

on("click", "#export a", HTMLAnchorElement, (link, event) => {
  event.preventDefault();
  attempt(find("#export", HTMLFormElement), async () => {
    const text = JSON.stringify(await api("GET", link.href), null, 1);
    const href = URL.createObjectURL(new Blob([text, "\n"], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: "patience-games.json" }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  });
});
