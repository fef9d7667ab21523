// Each setting is shown at once and saved by itself, so that it overwrites no other.

import { _ } from "../common/messages.js";
import { changeBy, fillIn, SettingsOutbox, showLook } from "../common/preferences.js";
import { on, refresh } from "../site/dom.js";
import { notify } from "../site/notices.js";

let told = "";

const outbox = new SettingsOutbox(async (problem) => {
  const wasNobody = !document.querySelector("#who bdi");
  if (wasNobody && !problem) await refresh("#main", "outerMorph");
  // While offline, it tries again every few seconds.
  if (!problem || problem !== told) notify(problem || _("Saved."));
  told = problem;
});

on("change", "#settings-form input", HTMLInputElement, (input) => {
  const change = changeBy(input);
  told = "";
  showLook(change);
  outbox.add(change);
});

showLook(outbox.unsent);
fillIn(document.getElementById("settings-form") ?? new DocumentFragment(), outbox.unsent);
void outbox.send();
