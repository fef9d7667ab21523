// The list of a club's games, in the form that opens the club or changes it.

import "../lobby/game-choice.js";
import { _, ngettext } from "../common/messages.js";
import { chosenOptions } from "../lobby/presets.js";
import { find, findAll, on } from "../site/dom.js";
import { beforeSending, Refused } from "../site/forms.js";

/**
 * A preset's name, or else how the options differ from the usual.
 * @param {Element} options
 * @returns {string[]}
 */
function wordsFor(options) {
  const preset = options.querySelector("[data-preset][aria-pressed=true]");
  if (preset) return [preset.textContent ?? ""];
  return findAll("input:checked:not([checked])", HTMLInputElement, options).map((radio) => {
    const legend = radio.closest("fieldset")?.querySelector("legend");
    return _("{label}: {value}", { label: legend?.textContent ?? "", value: radio.parentElement?.textContent ?? "" });
  });
}

on("submit", "#add-game form", HTMLFormElement, (form) => {
  const [{ value: game, text: name }] = find("select", HTMLSelectElement, form).selectedOptions;
  const group = form.querySelector(`[data-game="${game}"]`);
  const copy = document.importNode(find("#club-game", HTMLTemplateElement).content, true);
  const row = find("li", HTMLElement, copy);
  row.dataset.variant = JSON.stringify({ game, options: group ? chosenOptions(group) : {} });
  find("span", HTMLElement, row).textContent = [name, ...(group ? wordsFor(group) : [])].join(" · ");
  find("#club-games", HTMLElement).append(row);
});

on("click", "#club-games [data-remove]", HTMLElement, (button) => {
  button.closest("li")?.remove();
  find("[data-open=add-game]", HTMLElement).focus();
});

beforeSending("#club-choices", async (body) => {
  const list = find("#club-games", HTMLElement);
  const rows = findAll("li", HTMLElement, list);
  if (!rows.length) throw new Refused(_("Add at least one game."));
  const most = Number(list.dataset.most);
  if (rows.length > most) {
    throw new Refused(ngettext("A club has at most {count} game.", "A club has at most {count} games.", most));
  }
  body.games = rows.map((row) => JSON.parse(row.dataset.variant ?? ""));
  body.deals = Number(body.deals);
  body.level ||= null;
  return true;
});
