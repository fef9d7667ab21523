// Asks which game a board is, when neither the board nor its moves tell.

import { find } from "../site/dom.js";

const question = find("#which-game", HTMLElement);
const buttons = find(".actions", HTMLElement, question);
const submit = find("#import-form .primary", HTMLElement);

/**
 * @param {{id: string, name: string}[]} games
 * @param {(id: string) => void} choose
 */
export function askWhichGame(games, choose) {
  const choices = games.map(({ id, name }) => {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "button", textContent: name });
    // The second half of a double click on Import must not choose a game.
    button.addEventListener("click", (event) => event.detail < 2 && choose(id));
    return button;
  });
  buttons.replaceChildren(...choices);
  question.hidden = false;
  submit.hidden = true;
  question.focus();
}

export function forgetWhichGame() {
  question.hidden = true;
  submit.hidden = false;
}
