// The forms that deal a game.

import { find, findAll, on, onContent } from "../site/dom.js";
import { beforeSending } from "../site/forms.js";
import { chooseOptions, describeOptions, optionsOf } from "./choices.js";
import { sendNumberOnEnter } from "./deal-text.js";
import { dialogOf, templateFor } from "./options-dialog.js";
import { chosenOptions } from "./presets.js";
import { preview } from "./preview.js";

const FORMS = "form[data-deal]";
/** @type {WeakSet<HTMLFormElement>} those whose level the player has picked on this page */
const picked = new WeakSet();

/** @param {HTMLFormElement} form */
function summarise(form) {
  const level = find(`[name=level][value="${form.dataset.level}"] + span`, HTMLElement, templateFor("dialog"));
  find("[data-summary]", HTMLElement, form).textContent = [level.textContent, ...describeOptions(form)].join(" · ");
}

/**
 * @param {HTMLFormElement} form
 * @param {string} level "" for a random deal
 */
export function setLevel(form, level) {
  form.dataset.level = level;
  summarise(form);
}

/** @param {HTMLFormElement} form whose dialog has been made */
const seedOf = (form) => find("[name=seed]", HTMLTextAreaElement, form);

/** @param {HTMLFormElement} form */
function followSeed(form) {
  // A numbered deal is what it is, winnable or not.
  for (const level of findAll("[name=level]", HTMLInputElement, form)) level.disabled = seedOf(form).value.trim() !== "";
  preview(form, seedOf(form));
}

onContent(() => {
  for (const form of findAll(FORMS, HTMLFormElement)) {
    // Only from now on can it be sent, with its game and options.
    Object.assign(form.dataset, { api: "POST /api/games", go: "/games/{id}" });
    summarise(form);
  }
});
beforeSending(FORMS, async (body, form) => {
  const { deal, level } = form.dataset;
  body.game = deal;
  body.options = optionsOf(form);
  delete body.level;
  // Nobody is kept waiting for an Easy deal that they have only been offered.
  if (level && !body.seed) body[level === "easy" && !picked.has(form) ? "level_if_ready" : "level"] = level;
  return true;
});
on("click", `${FORMS} [data-choose]`, HTMLButtonElement, ({ form }) => form && dialogOf(form).showModal());
on("click", `${FORMS} [name=level]`, HTMLInputElement, ({ form }) => form && picked.add(form));
on("change", FORMS, HTMLFormElement, (form) => {
  chooseOptions(form, chosenOptions(form));
  const level = find("[name=level]:checked", HTMLInputElement, form).value;
  // The lobby has two for the game that it leads with.
  for (const same of findAll(`form[data-deal="${form.dataset.deal}"]`, HTMLFormElement)) setLevel(same, level);
});
on("input", FORMS, HTMLFormElement, followSeed);
on("keydown", `${FORMS} [name=seed]`, HTMLTextAreaElement, sendNumberOnEnter);
on("close", FORMS, HTMLFormElement, (form) => {
  // Out of sight, a number would make the next one-click game an unranked one.
  seedOf(form).value = "";
  followSeed(form);
});
