// Each setting is shown at once and saved by itself, so that it overwrites no other.

import { api } from "../common/api.js";
import { on, refresh } from "./dom.js";
import { valueOf } from "./forms.js";
import { notify } from "./notices.js";

const root = document.documentElement;
// One at a time: in order, and a visitor's first two changes must not make two guests.
let saving = Promise.resolve();

on("change", "#settings-form input", HTMLInputElement, (input) => {
  const value = valueOf(input);
  const attribute = `data-${input.name.replace("_", "-")}`;
  if (root.hasAttribute(attribute)) root.setAttribute(attribute, String(value));
  saving = saving.then(async () => {
    try {
      await api("PATCH", "/api/settings", { [input.name]: value });
    } catch (error) {
      return notify(`Not saved. ${/** @type {Error} */ (error).message}`);
    }
    const wasNobody = !document.querySelector("#who bdi");
    if (wasNobody) await refresh("#main", "outerMorph");
    notify("Saved.");
  });
});
