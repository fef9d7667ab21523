// What there is to play: for each moment, the frame that each table shows.

import { cardsOf, faceOf } from "../board/names.js";

/** @import { Piles, View } from "../board/types.js" */

/**
 * @typedef {object} Frame
 * @property {string} move
 * @property {number} score
 * @property {number} owed
 * @property {number} moves
 * @property {number} seconds
 * @property {Piles} piles
 * @property {View["marks"]} marks
 * @property {string} [source] the pile that its move took a card from, if that has a twin in sight
 * @property {Frame} [origin] on a side line, the game's frame that the line starts from
 */

/** @typedef {Omit<Frame, "marks"> & {marks: Frame["marks"] | null}} FrameChange */
/** @typedef {{frames: Frame[], seconds: number, pause: number}} Moment `pause` in ms, before it */
/** @typedef {Moment[]} Timeline */

const STEADY_MS = 650;
const SHORTEST_MS = 60;
const LONGEST_MS = 1500;

/**
 * The server sends only what changed from frame to frame.
 * @param {FrameChange[]} changes
 * @returns {Frame[]}
 */
export function wholeFrames(changes) {
  let [piles, marks] = [{}, {}];
  return changes.map((frame) => {
    const source = sourceOfTwin(piles, frame.move);
    piles = { ...piles, ...frame.piles };
    marks = frame.marks ?? marks;
    return { ...frame, piles, marks, source };
  });
}

/**
 * @param {Piles} piles
 * @param {string} move
 */
function sourceOfTwin(piles, move) {
  const [card] = cardsOf(move.split(" ")[0]);
  const isTwin = (/** @type {string} */ other) => other !== card && faceOf(other) === faceOf(card);
  if (!card || !Object.values(piles).some((cards) => cards.some(isTwin))) return undefined;
  return Object.keys(piles).find((pile) => piles[pile].includes(card));
}

/**
 * One game, move by move at a steady pace.
 * @param {Frame[]} frames
 * @returns {Timeline}
 */
export function steadyTimeline(frames) {
  return frames.map((frame) => ({ frames: [frame], seconds: frame.seconds, pause: STEADY_MS }));
}

/**
 * Several games on one clock, with long silences cut short.
 * @param {Frame[][]} games
 * @returns {Timeline}
 */
export function sharedTimeline(games) {
  const moves = games.flatMap((frames, table) => frames.slice(1).map((frame) => ({ frame, table })));
  moves.sort((one, other) => one.frame.seconds - other.frame.seconds);
  const timeline = [{ frames: games.map((frames) => frames[0]), seconds: 0, pause: 0 }];
  for (const { frame, table } of moves) {
    const last = timeline[timeline.length - 1];
    const gap = 1000 * (frame.seconds - last.seconds);
    const pause = Math.min(LONGEST_MS, Math.max(SHORTEST_MS, gap));
    timeline.push({ frames: last.frames.with(table, frame), seconds: frame.seconds, pause });
  }
  return timeline;
}
