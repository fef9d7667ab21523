// The scrubber, the buttons under it, and their keys.

import { spoken } from "../common/card-symbols.js";
import { _, pgettext } from "../common/messages.js";
import { find } from "../site/dom.js";

/** @import { Playback } from "./playback.js" */

/**
 * @param {Playback} playback
 * @param {() => string} describe the present moment, for a screen reader
 */
export function wireControls(playback, describe) {
  const scrubber = find("#scrubber", HTMLInputElement);
  const play = find("#play", HTMLButtonElement);
  const speed = find("#speed", HTMLSelectElement);
  /** @type {[id: string, key: string, act: () => void][]} */
  const actions = [
    ["first", "Home", () => playback.seek(0)],
    ["back", "ArrowLeft", () => playback.seek(playback.index - 1)],
    ["play", " ", () => playback.toggle()],
    ["forward", "ArrowRight", () => playback.seek(playback.index + 1)],
    ["last", "End", () => playback.seek(playback.last)],
  ];

  for (const [id, , act] of actions) find(`#${id}`, HTMLElement).addEventListener("click", act);
  document.addEventListener("keydown", (event) => {
    const act = actions.find(([, key]) => key === event.key)?.[2];
    const takers = event.key === " " ? "button, select, input:not([type=range])" : "select, input";
    const isTaken = event.target instanceof Element && event.target.closest(takers);
    if (!act || isTaken || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act();
  });
  scrubber.addEventListener("input", () => playback.seek(scrubber.valueAsNumber));
  // A browser restores the choice after a reload.
  playback.speed = Number(speed.value);
  speed.addEventListener("change", () => (playback.speed = Number(speed.value)));

  playback.addEventListener("change", () => {
    scrubber.max = `${playback.last}`;
    scrubber.valueAsNumber = playback.index;
    const place = { step: playback.index, total: playback.last, move: spoken(describe()) };
    scrubber.setAttribute("aria-valuetext", _("Step {step} of {total}: {move}", place));
    play.textContent = playback.playing ? pgettext("verb", "Pause") : pgettext("replay", "Play");
  });
}
