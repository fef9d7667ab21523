// Shows new cards on a sheet to print. The server keeps no copy of their codes.

import { find, on, refresh } from "../site/dom.js";

/** @typedef {{name: string, code: string, qr: {size: number, path: string}}} Card */

/** @param {Card} card */
function drawn({ name, code, qr }) {
  const card = document.importNode(find("#card", HTMLTemplateElement).content, true);
  find("svg", SVGElement, card).setAttribute("viewBox", `0 0 ${qr.size} ${qr.size}`);
  find("path", SVGElement, card).setAttribute("d", qr.path);
  find(".title", HTMLElement, card).textContent = name;
  find(".club-name", HTMLElement, card).textContent = find("h1", HTMLElement).textContent;
  find(".typed", HTMLElement, card).textContent = code;
  return card;
}

on("answered", "[data-cards]", HTMLFormElement, (_, { detail: { cards } }) => {
  find("#card-list", HTMLElement).replaceChildren(...cards.map(drawn));
  document.body.classList.add("has-cards");
  find("#cards", HTMLDialogElement).showModal();
});
on("click", "#print", HTMLElement, () => print());
on("close", "#cards", HTMLDialogElement, () => {
  document.body.classList.remove("has-cards");
  find("#card-list", HTMLElement).replaceChildren();
  void refresh();
});
