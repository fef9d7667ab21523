// What is drawn over the cards: arrows from a card to its place, each with a label beside it.

import { showText } from "../common/card-symbols.js";
import { div, svg } from "./card.js";
import { distance, overlap } from "./geometry.js";

/** @import { Size } from "./geometry.js" */
/** @import { Arrow, Box, Point } from "./types.js" */

// In pixels.
const SEARCH_STEP = 8;
const MARGIN = 6;
const SHAFT_STEPS = 12;

/** @param {Box} box */
const centre = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/**
 * @param {Point & Partial<Size>} box
 * @param {number} by on every side
 */
const grown = ({ x, y, width = 0, height = 0 }, by) => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

/**
 * A gentle curve with its head, and points along it.
 * @param {Point} from
 * @param {Point} to
 * @param {number} head its length
 */
function curve(from, to, head) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  // Downwards, since above the top row there is no felt.
  const bow = dx < 0 ? -0.18 : 0.18;
  const bend = { x: from.x + dx / 2 - bow * dy, y: from.y + dy / 2 + bow * dx };
  const back = Math.atan2(bend.y - to.y, bend.x - to.x);
  const barb = (/** @type {number} */ turn) =>
    `${to.x + head * Math.cos(back + turn)} ${to.y + head * Math.sin(back + turn)}`;
  const tip = `${to.x} ${to.y}`;
  const points = Array.from({ length: SHAFT_STEPS + 1 }, (_, step) => {
    const t = step / SHAFT_STEPS;
    const along = (/** @type {"x" | "y"} */ axis) =>
      (1 - t) ** 2 * from[axis] + 2 * t * (1 - t) * bend[axis] + t ** 2 * to[axis];
    return { x: along("x"), y: along("y") };
  });
  return {
    path: `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${tip}M${barb(0.55)}L${tip} ${barb(-0.55)}`,
    points,
  };
}

/**
 * The place near a point where a label hides least.
 * @param {Size} label
 * @param {Point} near
 * @param {{spared: Box[], shafts: Box[], piles: Box[]}} obstacles from the worst to hide to the least
 * @param {Size} board
 */
function placeFor(label, near, { spared, shafts, piles }, board) {
  let best = { x: 0, y: 0, cost: Infinity };
  for (let y = 0; y <= board.height - label.height; y += SEARCH_STEP) {
    for (let x = MARGIN; x <= board.width - label.width; x += SEARCH_STEP) {
      const box = { x, y, ...label };
      const hidden = (/** @type {Box[]} */ boxes) =>
        boxes.reduce((area, other) => area + overlap(box, other), 0) / (label.width * label.height);
      let cost = distance(near, box);
      if (cost >= best.cost) continue;
      const harm = hidden(spared);
      cost += 150 * hidden(piles) + 2000 * hidden(shafts) + (harm && 20000 * (1 + harm));
      if (cost < best.cost) best = { x, y, cost };
    }
  }
  return { x: best.x, y: best.y, ...label };
}

export class Annotations {
  element = div("hint");

  constructor() {
    this.element.setAttribute("aria-hidden", "true");
  }

  /**
   * @param {HTMLElement} board
   * @param {(Arrow & {ends: Box[]})[]} arrows with two ends, one goes from the first to the second
   * @param {Box[]} marked cards that no label may cover, besides the arrows' ends
   * @param {Box[]} piles
   */
  draw(board, arrows, marked, piles) {
    board.append(this.element);
    this.element.replaceChildren();
    const size = { width: board.clientWidth, height: board.clientHeight };
    const drawn = arrows.map(({ ends, isMistake = false, label = "" }) => {
      const [from = centre({ x: 0, y: 0, ...size }), to] = ends.map(centre);
      const { path, points } = to
        ? curve(from, to, Math.max(11, ends[1].width / 5))
        : { path: "", points: [from] };
      return { points, text: this.#add(path, label, isMistake) };
    });
    const spared = [...arrows.flatMap(({ ends }) => ends), ...marked].map((box) => grown(box, 2));
    const shafts = drawn.flatMap(({ points }) => points.map((point) => grown(point, 8)));
    for (const { points, text } of drawn) {
      const label = { width: text.offsetWidth, height: text.offsetHeight };
      const box = placeFor(label, points[points.length >> 1], { spared, shafts, piles }, size);
      text.style.translate = `${box.x}px ${box.y}px`;
      spared.push(grown(box, 2));
    }
  }

  /**
   * @param {string} path
   * @param {string} label
   * @param {boolean} isMistake
   */
  #add(path, label, isMistake) {
    const group = this.element.appendChild(div(isMistake ? "arrow mistaken" : "arrow"));
    const picture = group.appendChild(svg("svg"));
    // A dark stroke under the bright one, so that it shows on cards as on felt.
    for (const stroke of [svg("path"), svg("path")]) picture.appendChild(stroke).setAttribute("d", path);
    const reason = group.appendChild(div("hint-reason"));
    showText(reason, label);
    return reason;
  }
}
