// A win: the cards spring off the foundations one by one, and bounce away, each leaving a trail.

import { lettered, symbolOf } from "../common/card-symbols.js";

/** @import { Board } from "../board/board.js" */
/** @import { Card } from "../board/card.js" */
/** @typedef {{card: Card, start: number, x: number, y: number, dx: number, dy: number}} Flight */

// Times are in seconds. Speeds are in tables' widths or heights, so that every screen takes as long.
const ALL_LEAVE_WITHIN = 5;
const STEP = 1 / 60;
const GRAVITY = 3.2;
const BOUNCE = 0.76;
// A tab that was out of sight goes on where it was.
const LONGEST_FRAME = 0.25;

/**
 * Only the edges of a trail's cards show, so a blank one with its index will do for any deck.
 * @param {Board} board
 * @param {HTMLCanvasElement} canvas
 * @returns {(flight: Flight) => void}
 */
function stamper({ element, cardSize: { width, height } }, canvas) {
  const scale = Math.min(devicePixelRatio, 2);
  canvas.width = scale * element.clientWidth;
  canvas.height = scale * element.clientHeight;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const style = getComputedStyle(element);
  const inkOf = (/** @type {string} */ suit) =>
    style.getPropertyValue(`--suit-${suit}`) || ("DH".includes(suit) ? "#c01824" : "#1d2623");
  const inks = Object.fromEntries([..."CDHS"].map((suit) => [suit, inkOf(suit)]));
  pen.scale(scale, scale);
  pen.font = `700 ${0.28 * width}px system-ui, sans-serif`;
  return ({ card: { text }, x, y }) => {
    pen.beginPath();
    pen.roundRect(x, y, width, height, 0.07 * width);
    pen.fillStyle = "#fffdf8";
    pen.fill();
    pen.fillStyle = pen.strokeStyle = inks[text[1]];
    pen.stroke();
    pen.fillText(lettered(symbolOf(text)), x + 0.06 * width, y + 0.3 * width);
  };
}

/**
 * @param {Board} board
 * @param {import("../board/pile.js").Pile[]} foundations
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function cascade(board, foundations, signal) {
  const { clientWidth: width, clientHeight: height } = board.element;
  const floor = height - board.cardSize.height;
  const canvas = Object.assign(document.createElement("canvas"), { className: "trails" });
  const stamp = stamper(board, board.element.appendChild(canvas));
  const cards = foundations.flatMap((pile) => pile.cards).sort((one, other) => other.index - one.index);
  /** @type {Flight[]} */
  let flights = cards.map((card, turn) => {
    // Most go the way that has more room.
    const way = Math.random() * width < card.x + board.cardSize.width / 2 ? -1 : 1;
    const [dx, dy] = [way * width * (0.25 + 0.35 * Math.random()), -0.5 * height * Math.random()];
    return { card, start: (turn * ALL_LEAVE_WITHIN) / cards.length, x: card.x, y: card.y, dx, dy };
  });

  /** @param {Flight} flight */
  function advance(flight) {
    stamp(flight);
    flight.dy += GRAVITY * height * STEP;
    flight.x += flight.dx * STEP;
    flight.y += flight.dy * STEP;
    if (flight.y > floor) [flight.y, flight.dy] = [floor, -BOUNCE * flight.dy];
    flight.card.body.hidden = flight.x > width || flight.x < -board.cardSize.width;
  }

  signal.addEventListener("abort", () => {
    canvas.remove();
    for (const card of cards) {
      card.hold();
      card.body.hidden = false;
    }
  });

  return new Promise((resolve) => {
    let [time, due, last] = [0, 0, performance.now()];
    const flying = () => flights.filter(({ start }) => start <= time);
    requestAnimationFrame(function frame(now) {
      // A table that is laid out anew has its cards elsewhere.
      if (signal.aborted || !flights.length || board.element.clientWidth !== width) return resolve();
      due += Math.min((now - last) / 1000, LONGEST_FRAME);
      last = now;
      for (; time < due; time += STEP) {
        flying().forEach(advance);
        flights = flights.filter(({ card }) => !card.body.hidden);
      }
      for (const { card, x, y } of flying()) card.hold({ x: x - card.x, y: y - card.y });
      requestAnimationFrame(frame);
    });
  });
}
