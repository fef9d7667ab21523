// Shows the part of an answer that a form's `data-shows` names: a secret that is not given again.

import { find, on, refresh } from "../site/dom.js";

const dialog = find("#shown-once", HTMLDialogElement);
const field = find("input", HTMLInputElement, dialog);

on("answered", "form[data-shows]", HTMLFormElement, (form, { detail }) => {
  form.reset();
  field.value = detail[form.dataset.shows ?? ""];
  find("[data-copy]", HTMLElement, dialog).dataset.copy = field.value;
  if (detail.qr) {
    find(".qr", SVGElement, dialog).setAttribute("viewBox", `0 0 ${detail.qr.size} ${detail.qr.size}`);
    find(".qr path", SVGElement, dialog).setAttribute("d", detail.qr.path);
  }
  dialog.showModal();
});

dialog.addEventListener("close", () => refresh());
