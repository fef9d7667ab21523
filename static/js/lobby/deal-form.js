// The forms that deal a game. Each remembers its options in this browser. Its level comes with the
// page: that of the player's last deal.

import { recallOptions, rememberOptions } from "../common/deal-options.js";
import { sendNumberOnEnter } from "./deal-text.js";
import { find, findAll, on, onContent } from "../site/dom.js";
import { beforeSending } from "../site/forms.js";
import { chosenOptions, describeOptions, setOptions } from "./presets.js";
import { preview } from "./preview.js";

const FORMS = "form[data-deal]";

/** @param {HTMLFormElement} form */
const gameOf = (form) => form.dataset.deal ?? "";
/** @param {HTMLFormElement} form */
const levelsOf = (form) => findAll("[name=level]", HTMLInputElement, form);
/** @param {HTMLFormElement} form */
const seedOf = (form) => find("[name=seed]", HTMLTextAreaElement, form);

/** @param {HTMLFormElement} form */
function show(form) {
  const levels = levelsOf(form);
  // A numbered deal is what it is, winnable or not.
  for (const level of levels) level.disabled = seedOf(form).value.trim() !== "";
  const level = levels.find(({ checked }) => checked)?.parentElement?.textContent;
  const summary = find("[data-summary]", HTMLElement, form);
  summary.textContent = [level, ...describeOptions(form)].join(" · ");
}

// On a low screen a refusal would cover the deal number that it is about.
const refusals = new MutationObserver(([{ target }]) => {
  const dialog = target.parentElement?.closest("dialog");
  if (target.textContent) dialog?.scrollTo(0, dialog.scrollHeight);
});

onContent(() => {
  for (const form of findAll(FORMS, HTMLFormElement)) {
    setOptions(form, recallOptions(gameOf(form)));
    show(form);
    refusals.observe(find(".refusal", HTMLElement, form), { childList: true });
  }
});
/** @type {Set<string | undefined>} the games whose level the player has picked on this page */
const picked = new Set();
on("click", `${FORMS} [name=level]`, HTMLInputElement, ({ form }) => picked.add(form?.dataset.deal));
beforeSending(FORMS, async (body) => {
  // Nobody is kept waiting for an Easy deal that they have only been offered.
  if (body.level === "easy" && !picked.has(body.game)) body.level_if_ready = body.level;
  if (!body.level || body.level_if_ready) delete body.level;
  return true;
});
on("change", FORMS, HTMLFormElement, (form) => {
  rememberOptions(gameOf(form), chosenOptions(form));
  show(form);
});
on("input", FORMS, HTMLFormElement, (form) => {
  show(form);
  preview(form, seedOf(form));
});
on("keydown", `${FORMS} [name=seed]`, HTMLTextAreaElement, sendNumberOnEnter);
on("close", FORMS, HTMLFormElement, (form) => {
  // Out of sight, a number would make the next one-click game an unranked one.
  seedOf(form).value = "";
  preview(form, seedOf(form));
  show(form);
});
