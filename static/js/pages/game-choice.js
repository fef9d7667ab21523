// Asks which game a board is, when neither the board nor its moves tell.

import { find } from "./dom.js";

const question = find("#which-game", HTMLElement);
const buttons = find(".actions", HTMLElement, question);

/**
 * @param {{id: string, name: string}[]} games
 * @param {(id: string) => void} choose
 */
export function askWhichGame(games, choose) {
  const choices = games.map(({ id, name }) => {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "button", textContent: name });
    button.addEventListener("click", () => choose(id));
    return button;
  });
  buttons.replaceChildren(...choices);
  question.hidden = false;
  question.focus();
}

export function forgetWhichGame() {
  question.hidden = true;
}
