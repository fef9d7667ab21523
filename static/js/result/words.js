// What a game earned, in words.

import { formatTime } from "../common/duration.js";

/** @typedef {{by: string, period: string, rank: number, by_this_game: boolean}} Place */
/**
 * @typedef {object} Earned
 * @property {string[]} bests
 * @property {number | null} total_seconds
 * @property {number | null} streak
 * @property {number | null} best_streak
 * @property {Place[]} places
 * @property {{streak: number, rank: number | null} | null} daily
 * @property {{rating: number, change: number, provisional: boolean} | null} rating
 */

/** @type {Record<string, string>} */
const WORDS = {
  score: "high score",
  moves: "fewest moves",
  time: "fastest win",
  today: " today",
  week: " this week",
  all: "",
  one: "st",
  two: "nd",
  few: "rd",
  other: "th",
};
/** @type {Record<string, string>} */
const ORDERS = { score: "score", moves: "moves", time: "total time" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });
const lists = new Intl.ListFormat("en-GB");

/** @param {number} rank */
const ordinal = (rank) => `${rank.toLocaleString("en")}${WORDS[ordinals.select(rank)]}`;

/** @param {Place[]} places */
function placeLines(places) {
  if (places.length && !places[0].by_this_game) {
    return [`Your best game is ${ordinal(places[0].rank)} on the board`];
  }
  // Places that read the same share a line.
  const where = (/** @type {Place} */ place) => `${ordinal(place.rank)} place${WORDS[place.period]}`;
  return [...new Set(places.map(where))].map((place) => {
    const orders = places.filter((one) => where(one) === place).map(({ by }) => ORDERS[by]);
    return `${place} by ${lists.format(orders)}`;
  });
}

/**
 * @param {Earned} earned
 * @param {{status: string}} game
 * @returns {string[]}
 */
export function earnedLines(earned, game) {
  const { bests, streak, best_streak: longest, places, daily, rating } = earned;
  const isWon = game.status === "won";
  const lines = [];
  if (bests.includes("first_win")) lines.push("Personal best: your first win at this game");
  else if (bests.length) lines.push(`Personal best: ${lists.format(bests.map((b) => WORDS[b]))}`);
  if (earned.total_seconds) lines.push(`Total time: ${formatTime(earned.total_seconds)}`);
  if (streak === 1) lines.push("A streak begins: 1 win");
  else if (streak) lines.push(`Streak: ${streak} wins${streak === longest ? ", your longest" : ""}`);
  lines.push(...placeLines(places.filter((place) => isWon || place.by_this_game)));
  if (daily?.rank) lines.push(`${ordinal(daily.rank)} place on the day’s board`);
  if (daily?.streak) lines.push(`Daily streak: ${daily.streak} day${daily.streak > 1 ? "s" : ""}`);
  if (rating) {
    const change = `${rating.change < 0 ? "−" : "+"}${Math.abs(rating.change)}`;
    lines.push(`Rating ${rating.rating} (${change})${rating.provisional ? ", provisional" : ""}`);
  }
  return lines;
}

/** @param {string | undefined} verdict none if the server gave none */
export function dealWords(verdict) {
  if (verdict === "winnable") return "This deal could be won.";
  if (verdict === "unwinnable") return "Nobody could have won this deal.";
  return "The review can look for a way to win.";
}
