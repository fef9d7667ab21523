// Shows the table that a deal number or a pasted board stands for, before it is played.

import { api, ApiError } from "../common/api.js";
import { showText } from "../common/card-symbols.js";
import { _ } from "../common/messages.js";
import { find } from "../site/dom.js";
import { chosenOptions } from "./presets.js";

// Long enough that a number is not read digit by digit.
const TYPING_MS = 400;
const MOST_ROWS = 4;
let timer = 0;
let asked = 0;

/**
 * @param {HTMLFormElement} form
 * @param {HTMLTextAreaElement} field
 */
export function preview(form, field) {
  const figure = find(".preview", HTMLElement, form);
  const refusal = find(".refusal", HTMLElement, form);
  const turn = ++asked;
  clearTimeout(timer);
  field.rows = Math.min(MOST_ROWS, field.value.split("\n").length);
  // What is shown is no longer what would be dealt.
  figure.classList.add("stale");
  refusal.replaceChildren();
  if (!field.value.trim()) return void (figure.hidden = true);

  timer = setTimeout(async () => {
    const question = { game: form.dataset.deal, options: chosenOptions(form), seed: field.value };
    const deal = await api("POST", "/api/deals", question).catch((error) => error);
    if (turn !== asked) return;
    figure.hidden = deal instanceof Error;
    if (deal instanceof ApiError && !deal.passing) showText(refusal, deal.message);
    if (figure.hidden) return;
    // eslint-disable-next-line no-restricted-properties -- our own template, of cards alone
    find(".baize", HTMLElement, figure).innerHTML = deal.picture;
    const read = /^\d+$/.test(deal.seed) ? _("Deal {number}", { number: deal.seed }) : _("The table that was read");
    find("[data-read]", HTMLElement, figure).textContent = read;
    figure.classList.remove("stale");
    figure.closest("dialog")?.scrollTo(0, figure.offsetTop + figure.offsetHeight);
  }, TYPING_MS);
}
