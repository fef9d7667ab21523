// A game's options in a form: radio buttons named `options.…`, and presets that set them all.

import { findAll, on } from "../site/dom.js";

/** @param {ParentNode} group */
function radios(group) {
  return findAll("input[name^='options.']", HTMLInputElement, group);
}

/**
 * @param {HTMLInputElement} radio
 * @param {Record<string, string>} options those left out have their default
 */
function belongsTo(radio, options) {
  const wanted = options[radio.name.split(".")[1]];
  return wanted === undefined ? radio.defaultChecked : radio.value === wanted;
}

/** @param {HTMLElement} preset */
function optionsOf(preset) {
  return JSON.parse(preset.dataset.preset ?? "{}");
}

/** @param {Element} element */
function groupOf(element) {
  return element.closest("[data-game], form") ?? document.body;
}

/**
 * @param {ParentNode} group
 * @param {Record<string, string>} options
 */
export function setOptions(group, options) {
  for (const radio of radios(group)) if (belongsTo(radio, options)) radio.checked = true;
  markPreset(group);
}

/** @param {ParentNode} group */
export function chosenOptions(group) {
  const chosen = radios(group).filter((radio) => radio.checked);
  return Object.fromEntries(chosen.map((radio) => [radio.name.split(".")[1], radio.value]));
}

/** @param {ParentNode} group */
function markPreset(group) {
  for (const preset of findAll("[data-preset]", HTMLElement, group)) {
    const options = optionsOf(preset);
    const isChosen = radios(group).every((radio) => radio.checked === belongsTo(radio, options));
    preset.setAttribute("aria-pressed", String(isChosen));
  }
}

on("click", "[data-preset]", HTMLElement, (preset) => {
  setOptions(groupOf(preset), optionsOf(preset));
  preset.dispatchEvent(new Event("change", { bubbles: true }));
});
on("change", "input[name^='options.']", HTMLElement, (radio) => markPreset(groupOf(radio)));
