// What a game earned, in words.

import { formatTime } from "../common/duration.js";
import { _, formatList, language, ngettext, pgettext } from "../common/messages.js";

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

const TROPHIES = { bronze: _("A bronze trophy"), silver: _("A silver trophy"), gold: _("A gold trophy") };
/** @type {Record<string, string>} */
const BESTS = {
  // Translators: this and the next two are listed after "Personal best:".
  score: _("high score"),
  moves: _("fewest moves"),
  time: _("fastest win"),
};
/** @type {Record<string, string>} */
const ORDERS = {
  // Translators: this and the next two are the {orders} of "1st place by {orders}", and only that.
  score: pgettext("ranked by", "score"),
  moves: pgettext("ranked by", "moves"),
  time: pgettext("ranked by", "total time"),
};
/** @type {Record<string, (values: {place: string, orders: string}) => string>} */
const PLACES = {
  // Translators: the place is an ordinal, such as "2nd".
  today: (values) => _("{place} place today by {orders}", values),
  week: (values) => _("{place} place this week by {orders}", values),
  all: (values) => _("{place} place by {orders}", values),
};
const ordinals = new Intl.PluralRules(language, { type: "ordinal" });
const months = new Intl.DateTimeFormat(language, { month: "long", timeZone: "UTC" });

/** @param {number} number */
function ordinal(number) {
  const category = ordinals.select(number);
  // Translators: a place on a leaderboard, by CLDR's ordinal categories. Most languages use only "other".
  if (category === "one") return pgettext("ordinal: one", "{number}st", { number });
  if (category === "two") return pgettext("ordinal: two", "{number}nd", { number });
  if (category === "few") return pgettext("ordinal: few", "{number}rd", { number });
  return pgettext("ordinal: other", "{number}th", { number });
}

/** @param {Daily["month"]} progress */
function describeMonth({ month: first, days }) {
  const month = months.format(new Date(first));
  // Translators: the month is its undeclined name, here and in the next.
  if (days === 1) return _("Your first daily win of {month}", { month });
  return ngettext("Daily wins on {count} day of {month}", "Daily wins on {count} days of {month}", days, { month });
}

/**
 * The best place, with every order that shares it. The leaderboard has the rest.
 * @param {Place[]} places
 */
function placeLines(places) {
  const [best] = [...places].sort((one, other) => one.rank - other.rank);
  if (!best) return [];
  const place = ordinal(best.rank);
  if (!best.by_this_game) return [_("Your best game is {place} on the leaderboard", { place })];
  const alike = places.filter(({ rank, period }) => rank === best.rank && period === best.period);
  return [PLACES[best.period]({ place, orders: formatList(alike.map(({ by }) => ORDERS[by])) })];
}

/**
 * @param {Earned} earned
 * @returns {[title: string, reason: string][]}
 */
export function prizeLines({ awards, daily }) {
  /** @type {[string, string][]} */
  const prizes =
    awards.length > 1
      ? [[ngettext("{count} new award", "{count} new awards", awards.length), formatList(awards.map(({ name }) => name))]]
      : awards.map(({ name, description }) => [_("New award: {name}", { name }), description]);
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
  if (bests.includes("first_win")) lines.push(_("Your first win at this game"));
  else if (bests.length) lines.push(_("Personal best: {bests}", { bests: formatList(bests.map((best) => BESTS[best])) }));
  if (bests.includes("time") && earned.total_seconds) {
    lines.push(_("Total time from the deal: {time}", { time: formatTime(earned.total_seconds) }));
  }
  if (streak && streak > 1) {
    lines.push(
      streak === longest
        ? ngettext("{count} win in a row, your longest streak", "{count} wins in a row, your longest streak", streak)
        : ngettext("{count} win in a row", "{count} wins in a row", streak),
    );
  }
  if (daily?.rank) lines.push(_("{place} place on the day’s leaderboard", { place: ordinal(daily.rank) }));
  else lines.push(...placeLines(places.filter((place) => isWon || place.by_this_game)));
  if (daily?.streak) lines.push(ngettext("Daily streak: {count} day", "Daily streak: {count} days", daily.streak));
  if (isWon && daily?.month.days && !daily.new_trophy) lines.push(describeMonth(daily.month));
  if (rating) {
    const figures = `${rating.rating} (${rating.change < 0 ? "−" : "+"}${Math.abs(rating.change)})`;
    const values = { rating: figures };
    lines.push(rating.provisional ? _("Rating {rating}, after only a few races", values) : _("Rating {rating}", values));
  }
  return lines;
}

/** @param {string | undefined} verdict none if the server gave none */
export function dealWords(verdict) {
  if (verdict === "winnable") return _("This deal could be won.");
  if (verdict === "unwinnable") return _("Nobody could have won this deal.");
  return _("The review can look for a way to win.");
}
