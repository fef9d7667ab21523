// What a game earned, in words.

import { formatTime } from "../common/duration.js";

/** @typedef {{by: string, period: string, rank: number, by_this_game: boolean}} Place */
/** @typedef {keyof typeof TROPHIES} Trophy */
/**
 * @typedef {object} Daily
 * @property {number} streak
 * @property {number | null} rank
 * @property {string | null} next_game
 * @property {string | null} next_name
 * @property {Record<string, string> | null} next_options
 * @property {boolean} can_retry
 * @property {{month: string, days: number}} month
 * @property {Trophy | null} new_trophy
 */
/**
 * @typedef {object} Earned
 * @property {string[]} bests
 * @property {number | null} total_seconds
 * @property {number | null} streak
 * @property {number | null} best_streak
 * @property {Place[]} places
 * @property {{name: string, description: string}[]} awards
 * @property {Daily | null} daily
 * @property {{rating: number, change: number, provisional: boolean} | null} rating
 */

const TROPHIES = { bronze: "A bronze trophy", silver: "A silver trophy", gold: "A gold trophy" };
/** @type {Record<string, string>} */
const WORDS = {
  score: "high score",
  moves: "fewest moves",
  time: "fastest win",
  one: "st",
  two: "nd",
  few: "rd",
  other: "th",
};
/** @type {Record<string, string>} */
const ORDERS = { score: "score", moves: "moves", time: "total time" };
/** @type {Record<string, (place: string, orders: string) => string>} */
const PLACES = {
  today: (place, orders) => `${place} place today by ${orders}`,
  week: (place, orders) => `${place} place this week by ${orders}`,
  all: (place, orders) => `${place} place by ${orders}`,
};
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });
const lists = new Intl.ListFormat("en-GB");
const months = new Intl.DateTimeFormat("en", { month: "long", timeZone: "UTC" });

/** @param {number} rank */
const ordinal = (rank) => `${rank.toLocaleString("en")}${WORDS[ordinals.select(rank)]}`;

/** @param {Daily["month"]} progress */
function describeMonth({ month, days }) {
  const name = months.format(new Date(month));
  return days === 1 ? `Your first daily win of ${name}` : `Daily wins on ${days} days of ${name}`;
}

/**
 * The best place, with every order that shares it. The leaderboard has the rest.
 * @param {Place[]} places
 */
function placeLines(places) {
  const [best] = [...places].sort((one, other) => one.rank - other.rank);
  if (!best) return [];
  if (!best.by_this_game) return [`Your best game is ${ordinal(best.rank)} on the leaderboard`];
  const alike = places.filter(({ rank, period }) => rank === best.rank && period === best.period);
  return [PLACES[best.period](ordinal(best.rank), lists.format(alike.map(({ by }) => ORDERS[by])))];
}

/**
 * @param {Earned} earned
 * @returns {[title: string, reason: string][]}
 */
export function prizeLines({ awards, daily }) {
  /** @type {[string, string][]} */
  const prizes =
    awards.length > 1
      ? [[`${awards.length} new awards`, lists.format(awards.map(({ name }) => name))]]
      : awards.map(({ name, description }) => [`New award: ${name}`, description]);
  return daily?.new_trophy ? [[TROPHIES[daily.new_trophy], describeMonth(daily.month)], ...prizes] : prizes;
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
  if (bests.includes("first_win")) lines.push("Your first win at this game");
  else if (bests.length) lines.push(`Personal best: ${lists.format(bests.map((b) => WORDS[b]))}`);
  if (bests.includes("time") && earned.total_seconds) {
    lines.push(`Total time from the deal: ${formatTime(earned.total_seconds)}`);
  }
  if (streak && streak > 1) {
    lines.push(streak === longest ? `${streak} wins in a row, your longest streak` : `${streak} wins in a row`);
  }
  if (daily?.rank) lines.push(`${ordinal(daily.rank)} place on the day’s leaderboard`);
  else lines.push(...placeLines(places.filter((place) => isWon || place.by_this_game)));
  if (daily?.streak) lines.push(daily.streak === 1 ? "Daily streak: 1 day" : `Daily streak: ${daily.streak} days`);
  if (isWon && daily?.month.days && !daily.new_trophy) lines.push(describeMonth(daily.month));
  if (rating) {
    const figures = `${rating.rating} (${rating.change < 0 ? "−" : "+"}${Math.abs(rating.change)})`;
    lines.push(rating.provisional ? `Rating ${figures}, after only a few races` : `Rating ${figures}`);
  }
  return lines;
}

/** @param {string | undefined} verdict none if the server gave none */
export function dealWords(verdict) {
  if (verdict === "winnable") return "This deal could be won.";
  if (verdict === "unwinnable") return "Nobody could have won this deal.";
  return "The review can look for a way to win.";
}
