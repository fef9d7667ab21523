// The chance of winning, drawn over the scrubber, and the solver's verdicts in a strip under it.

import { svg } from "../board/card.js";
import { _, formatPercent } from "../common/messages.js";
import { find } from "../site/dom.js";

/** @import { Playback } from "./playback.js" */
/** @typedef {(number | null)[]} Chances one for each version */

// A press this near to a mistake's dot is meant for it.
const SNAP_PX = 12;

/** @param {number} chance */
export function inPercent(chance) {
  if (chance > 0 && chance < 0.005) return _("under {percent}", { percent: formatPercent(0.01) });
  if (chance < 1 && chance >= 0.995) return _("over {percent}", { percent: formatPercent(0.99) });
  return formatPercent(chance);
}

export class Graph {
  element = find("#graph", HTMLElement);
  #plot = find("#plot", HTMLElement);
  #playback;
  #game;
  /** @type {Chances} */
  #chances = [];
  /** @type {number[]} */
  #marked = [];

  /**
   * @param {Playback} playback with the game loaded
   * @param {(version: number) => void} showMistake
   */
  constructor(playback, showMistake) {
    this.#playback = playback;
    this.#game = playback.timeline;
    playback.addEventListener("change", () => this.#follow());
    this.#plot.addEventListener("click", ({ clientX }) => {
      const { left, width } = this.#plot.getBoundingClientRect();
      const away = (/** @type {number} */ version) => Math.abs(left + width * this.#x(version) - clientX);
      const [nearest] = this.#marked.filter((version) => away(version) <= SNAP_PX).sort((a, b) => away(a) - away(b));
      if (nearest) showMistake(nearest);
      else playback.seek(Math.round(((clientX - left) / width) * playback.last));
    });
  }

  /**
   * @param {Chances} chances
   * @param {(string | null)[]} [verdicts] without them, what is missing is yet to come
   * @param {number[]} [mistakes] their versions
   */
  draw(chances, verdicts = [], mistakes = []) {
    this.#chances = chances;
    this.#marked = mistakes;
    /** @type {[x: number, y: number][][]} */
    const runs = [[]];
    chances.forEach((chance, version) => {
      if (chance !== null) runs[runs.length - 1].push([100 * this.#x(version), 100 - 100 * chance]);
      else if (verdicts[version]) runs.push([]);
    });
    const drawn = runs.filter((run) => run.length);
    const picture = svg("svg");
    picture.setAttribute("viewBox", "0 0 100 100");
    picture.setAttribute("preserveAspectRatio", "none");
    const outlines = {
      area: drawn.map((run) => `M${run[0][0]} 100L${run.join("L")}V100Z`),
      line: drawn.map((run) => `M${run.join("L")}h0`),
    };
    for (const [name, parts] of Object.entries(outlines)) {
      const path = picture.appendChild(svg("path"));
      path.setAttribute("class", name);
      path.setAttribute("d", parts.join(""));
    }
    this.#plot.replaceChildren(picture, ...mistakes.map((version) => this.#dot(version)));
    drawStrip(verdicts);
    this.#follow();
  }

  /** @param {number} version */
  #x(version) {
    return version / Math.max(1, this.#game.length - 1);
  }

  /** @param {number} version */
  #dot(version) {
    const dot = document.createElement("b");
    dot.style.left = `${100 * this.#x(version)}%`;
    dot.style.bottom = `${100 * (this.#chances[version] ?? 0)}%`;
    return dot;
  }

  #follow() {
    const { timeline, index } = this.#playback;
    const chance = this.#chances[index] ?? null;
    this.element.style.visibility = timeline === this.#game ? "" : "hidden";
    this.#plot.style.setProperty("--at", `${100 * this.#x(index)}%`);
    find("#chance", HTMLElement).textContent = chance === null ? "–" : inPercent(chance);
  }
}

/** @param {(string | null)[]} verdicts */
function drawStrip(verdicts) {
  const strip = find("#strip", HTMLElement);
  /** @type {HTMLElement | undefined} */
  let run;
  strip.replaceChildren();
  verdicts.forEach((verdict, version) => {
    if (!run || verdict !== verdicts[version - 1]) {
      run = strip.appendChild(document.createElement("i"));
      run.dataset.verdict = verdict ?? "undone";
    }
    // The first and the last position lie at the very ends of the scrubber.
    const width = version === 0 || version === verdicts.length - 1 ? 1 : 2;
    run.style.flexGrow = `${Number(run.style.flexGrow) + width}`;
  });
}
