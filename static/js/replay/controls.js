// The scrubber, the buttons under it, and their keys.

import { find } from "../pages/dom.js";

/** @import { Projector } from "./projector.js" */

/**
 * @param {Projector} projector
 * @param {() => string} describe the present moment, for a screen reader
 */
export function wireControls(projector, describe) {
  const scrubber = find("#scrubber", HTMLInputElement);
  const play = find("#play", HTMLButtonElement);
  const speed = find("#speed", HTMLSelectElement);
  /** @type {[id: string, key: string, act: () => void][]} */
  const actions = [
    ["first", "Home", () => projector.seek(0)],
    ["back", "ArrowLeft", () => projector.seek(projector.index - 1)],
    ["play", " ", () => projector.toggle()],
    ["forward", "ArrowRight", () => projector.seek(projector.index + 1)],
    ["last", "End", () => projector.seek(projector.last)],
  ];

  for (const [id, , act] of actions) find(`#${id}`, HTMLElement).addEventListener("click", act);
  document.addEventListener("keydown", (event) => {
    const act = actions.find(([, key]) => key === event.key)?.[2];
    const takers = event.key === " " ? "button, select, input:not([type=range])" : "select, input";
    const isTaken = event.target instanceof Element && event.target.closest(takers);
    if (!act || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act();
  });
  scrubber.addEventListener("input", () => projector.seek(scrubber.valueAsNumber));
  // A browser restores the choice after a reload.
  projector.speed = Number(speed.value);
  speed.addEventListener("change", () => (projector.speed = Number(speed.value)));

  projector.addEventListener("change", () => {
    scrubber.max = `${projector.last}`;
    scrubber.valueAsNumber = projector.index;
    scrubber.setAttribute("aria-valuetext", `${projector.index} of ${projector.last}: ${describe()}`);
    play.textContent = projector.playing ? "Pause" : "Play";
  });
}
