// A game's options, made from the page's one template when they are asked for. It needs no network.

import { _ } from "../common/messages.js";
import { fillIn } from "../common/preferences.js";
import { find } from "../site/dom.js";
import { optionFormOf, optionsOf } from "./choices.js";
import { setOptions } from "./presets.js";

/** @param {"dialog" | "preset" | "option"} name */
export const templateFor = (name) => find(`template[data-options-part=${name}]`, HTMLTemplateElement).content;

/**
 * @param {HTMLFormElement} form
 * @returns {HTMLDialogElement} the form's own, showing what the form would deal
 */
export function dialogOf(form) {
  const dialog = form.querySelector("dialog") ?? form.appendChild(makeDialog(form));
  fillIn(dialog, { level: form.dataset.level });
  setOptions(dialog, optionsOf(form));
  // A folded choice must not be in force unseen.
  const isUnusual = dialog.querySelector("details :checked:not([checked])");
  if (isUnusual && !dialog.querySelector("[aria-pressed=true]")) find("details", HTMLDetailsElement, dialog).open = true;
  return dialog;
}

/** @param {HTMLFormElement} form */
function makeDialog(form) {
  const { name, presets, offersPresets, options } = optionFormOf(form);
  const dialog = find("dialog", HTMLDialogElement, document.importNode(templateFor("dialog"), true));
  /** @param {string} selector */
  const part = (selector) => find(selector, HTMLElement, dialog);
  dialog.setAttribute("aria-label", _("{game} options", { game: name }));
  part("h2").textContent = name;
  part("[data-rules]").setAttribute("href", `/rules/${form.dataset.deal}`);
  part("[data-number-note]").hidden = !("numberedOtherwise" in form.dataset);
  if (offersPresets) part(".presets").append(...presets.map(makePreset));
  else part("[data-presets]").remove();
  for (const option of options) part(option.isFolded ? "[data-number]" : "[data-levels]").before(makeChoice(option));
  // On a low screen a refusal would cover the deal number that it is about.
  const refusal = part(".refusal");
  const showEnd = () => refusal.textContent && dialog.scrollTo(0, dialog.scrollHeight);
  new MutationObserver(showEnd).observe(refusal, { childList: true });
  return dialog;
}

/** @param {{name: string, options: import("./choices.js").Options}} preset */
function makePreset({ name, options }) {
  const button = find("button", HTMLElement, document.importNode(templateFor("preset"), true));
  button.textContent = name;
  button.dataset.preset = JSON.stringify(options);
  return button;
}

/** @param {import("./choices.js").Option} option */
function makeChoice({ name, label, choices }) {
  const group = document.importNode(templateFor("option"), true);
  const blank = find("label", HTMLElement, group);
  const segments = choices.map(([value, words], index) => {
    const segment = document.importNode(blank, true);
    Object.assign(find("input", HTMLInputElement, segment), { name: `options.${name}`, value, defaultChecked: !index });
    find("span", HTMLElement, segment).textContent = words;
    return segment;
  });
  blank.replaceWith(...segments);
  find("legend", HTMLElement, group).textContent = label;
  return group;
}
