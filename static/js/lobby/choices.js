// What a form will deal. Options are remembered in this browser. The level comes with the page:
// that of the player's last deal.

import { recallOptions, rememberOptions } from "../common/deal-options.js";
import { _ } from "../common/messages.js";

/**
 * @typedef {Record<string, string>} Options
 * @typedef {{name: string, label: string, choices: [value: string, label: string][], isFolded: boolean}} Option
 * @typedef {object} OptionForm as app/web/pages/options.py makes it. A game without options has only its name.
 * @property {string} name of the game
 * @property {{name: string, options: Options}[]} presets
 * @property {boolean} offersPresets
 * @property {Option[]} options the first choice of each is its default
 */

/** @type {Map<string, Options>} this page's, should storage be switched off */
const chosenHere = new Map();

/** @param {HTMLFormElement} form */
const gameOf = (form) => form.dataset.deal ?? "";

/**
 * @param {HTMLFormElement} form
 * @returns {OptionForm}
 */
export const optionFormOf = (form) => ({ presets: [], offersPresets: false, options: [], ...JSON.parse(form.dataset.optionForm ?? "") });

/**
 * @param {Option} option
 * @param {Options} options
 * @returns {[value: string, label: string]} the default, unless they name another that exists
 */
const choiceOf = ({ name, choices }, options) => choices.find(([value]) => value === options[name]) ?? choices[0];

/**
 * @param {HTMLFormElement} form
 * @returns {Options} all of them
 */
export function optionsOf(form) {
  const chosen = chosenHere.get(gameOf(form)) ?? recallOptions(gameOf(form));
  return Object.fromEntries(optionFormOf(form).options.map((one) => [one.name, choiceOf(one, chosen)[0]]));
}

/**
 * @param {HTMLFormElement} form
 * @param {Options} options
 */
export function chooseOptions(form, options) {
  chosenHere.set(gameOf(form), options);
  rememberOptions(gameOf(form), options);
}

/**
 * @param {HTMLFormElement} form
 * @returns {string[]} the chosen preset's name, or else the options that are not the default
 */
export function describeOptions(form) {
  const { presets, options } = optionFormOf(form);
  const chosen = optionsOf(form);
  /** @param {Options} others */
  const differingFrom = (others) => options.filter((one) => choiceOf(one, chosen) !== choiceOf(one, others));
  const preset = presets.find((one) => !differingFrom(one.options).length);
  if (preset) return [preset.name];
  return differingFrom({}).map((one) => _("{label}: {value}", { label: one.label, value: choiceOf(one, chosen)[1] }));
}
