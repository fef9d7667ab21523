// The list of moves. It is one stop for the Tab key; up and down move within it.

import { withSymbols } from "../common/card-symbols.js";
import { inWords } from "./words.js";

/** @import { Playback } from "./playback.js" */
/** @import { Timeline } from "./timeline.js" */
/** @import { Screen } from "./screen.js" */

/**
 * @param {HTMLElement} list
 * @param {Playback} playback
 * @param {Screen} screen
 */
export function wireMoveList(list, playback, screen) {
  /** @type {HTMLButtonElement[]} */
  let buttons = [];
  /** @type {Timeline | undefined} */
  let listed;
  /** @type {HTMLButtonElement | undefined} */
  let current;

  function fill() {
    listed = playback.timeline;
    list.replaceChildren();
    buttons = listed.map(({ frames: [frame] }, index, all) => {
      // The table's count: an undo has no number, and cards that go up by themselves use some.
      const isCounted = index > 0 && frame.moves > all[index - 1].frames[0].moves;
      const button = Object.assign(document.createElement("button"), { tabIndex: -1 });
      const number = Object.assign(document.createElement("span"), { textContent: isCounted ? `${frame.moves}` : "" });
      button.append(number, " ", withSymbols(inWords(frame, screen)));
      button.addEventListener("click", () => playback.seek(index));
      list.appendChild(document.createElement("li")).append(button);
      return button;
    });
  }

  playback.addEventListener("change", () => {
    const hasFocus = list.contains(document.activeElement);
    if (listed !== playback.timeline) fill();
    current?.removeAttribute("aria-current");
    current?.setAttribute("tabindex", "-1");
    current = buttons[playback.index];
    current.setAttribute("aria-current", "step");
    current.tabIndex = 0;
    if (hasFocus) current.focus({ preventScroll: true });
    // Not scrollIntoView, which would drag the whole page away from the table.
    const lowest = current.offsetTop + 3 * current.offsetHeight - list.clientHeight;
    const highest = current.offsetTop - current.offsetHeight;
    const isFar = list.scrollTop < lowest - 3 * current.offsetHeight || list.scrollTop > current.offsetTop + current.offsetHeight;
    list.scrollTop = isFar ? current.offsetTop - list.clientHeight / 3 : Math.min(Math.max(list.scrollTop, lowest), highest);
  });

  list.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    playback.seek(playback.index + step);
  });
}
