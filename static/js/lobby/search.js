// The search box of a list of games.

import { _, ngettext } from "../common/messages.js";
import { find, findAll, on } from "../site/dom.js";
import { gamesCalled } from "./names.js";

const BOX = ".game-search input";

on("input", BOX, HTMLInputElement, (box) => {
  const list = find(".game-list", HTMLElement);
  const games = findAll("[data-names]", HTMLElement, list).map((tile) => ({ tile, names: `${tile.dataset.names}`.split("|") }));
  const found = gamesCalled(games, box.value, box.dataset.anyGame ?? "");
  const isSearching = box.value.trim() !== "";
  list.classList.toggle("searching", isSearching);
  for (const game of games) game.tile.hidden = isSearching ? !found.includes(game) : "onlyIfFound" in game.tile.dataset;
  for (const section of findAll("section", HTMLElement, list)) section.hidden = !section.querySelector("[data-names]:not([hidden])");
  const count = found.length ? ngettext("{count} game", "{count} games", found.length) : _("No game here has that name.");
  find("[aria-live]", HTMLElement, list).textContent = isSearching ? count : "";
  // A phone's keyboard would cover what was found.
  if (isSearching) list.scrollIntoView();
});

on("keydown", BOX, HTMLInputElement, (_box, event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  // Or the same key would press the button that it leads to.
  event.preventDefault();
  findAll(".game-list [data-names]:not([hidden]) :is(a, button)", HTMLElement)[0]?.focus();
});
