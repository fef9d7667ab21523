// The strip that shows the field: everybody in a race, or the sender of a challenge.

import { api } from "../common/api.js";
import { _, pgettext } from "../common/messages.js";
import { follow } from "../common/stream.js";
import { formatTime } from "../common/duration.js";
import { showRaceResult } from "../result/race.js";
import { byId, write } from "./dom.js";
import { showEarned } from "./ending.js";

/** @import { Clock } from "./clock.js" */
/** @import { Table } from "./table.js" */
/** @typedef {{name: string, score: number, progress: number, status: string, leads?: boolean, won?: boolean}} Rival */
/** @typedef {{is_you: boolean, outcome: string, ending: string | null, bot: boolean, strength: string | null}} Seat */
/** @typedef {Rival & Seat & {moves: number, seconds: number, place: number | null, place_now: number | null}} Racer */
/**
 * @typedef {object} Race
 * @property {Racer[]} players
 * @property {string} status
 * @property {number} ends_at
 * @property {keyof typeof STANDINGS | null} standing
 * @property {import("../result/race.js").RaceResult | null} result
 * @property {string | null} rating_note
 */
/** @typedef {Rival & {seconds: number, second_try?: boolean}} Sender */

const RETRY_MS = 3000;
// The strip has room for this many. Of a larger field it shows the player and the best few.
const MOST_SHOWN = 8;
const BEST_FEW = 2;
const STANDINGS = { leading: _("You lead"), tied: _("Tied"), trailing: _("You trail") };
/** @type {Record<string, string>} */
const BOTS = { beginner: _("Bot: Beginner"), regular: _("Bot: Regular"), expert: _("Bot: Expert") };

/** @param {Rival[]} rivals */
function showRivals(rivals) {
  const list = byId("rivals");
  const { content } = /** @type {HTMLTemplateElement} */ (byId("rival"));
  while (list.childElementCount < rivals.length) list.append(content.cloneNode(true));
  rivals.forEach(({ name, score, progress, status, leads, won }, index) => {
    const row = /** @type {HTMLElement} */ (list.children[index]);
    const [label, points, bar] = row.children;
    row.dataset.status = won ? "won" : status;
    row.toggleAttribute("data-leads", Boolean(leads));
    bar.setAttribute("aria-label", leads ? _("Progress, in the lead") : _("Progress"));
    write(label, name);
    write(points, score);
    bar.setAttribute("value", `${progress}`);
  });
}

/**
 * The label comes first, since a phone cuts long names short.
 * @param {Racer} racer
 */
function labelled({ name, bot, strength }) {
  // A room's second bot of one strength has a number.
  if (strength) return [BOTS[strength], ...(name.match(/\d+$/) ?? [])].join(" ");
  // Translators: a racer that is somebody's computer program.
  return bot ? _("Program: {name}", { name }) : name;
}

/** @param {Racer} racer */
const placeOf = (racer) => racer.place ?? racer.place_now ?? 0;

/** @param {Racer[]} racers */
function showRacers(racers) {
  const own = racers.filter((racer) => racer.is_you).map((racer) => ({ ...racer, name: _("You") }));
  const rivals = racers
    .filter((racer) => !racer.is_you)
    .map((one) => ({ ...one, name: labelled(one) }));
  if (racers.length > MOST_SHOWN) {
    rivals.sort((one, other) => placeOf(one) - placeOf(other)).splice(BEST_FEW);
  }
  showRivals([...own, ...rivals]);
  const first = byId("rivals").children[0];
  if (!own.length || first.classList.contains("own")) return;
  first.classList.add("own");
  first.children[1].replaceWith(document.createElement("strong"));
  write(first.children[1], own[0].score);
}

/**
 * @param {Table} table
 * @param {(game: Table["game"]) => void} then is called once
 */
function whenGameIsOver(table, then) {
  if (table.game.status !== "playing") return then(table.game);
  table.watchers.push((game, before) => game.status !== before.status && then(game));
}

/**
 * What a racer can do once every rival has given up.
 * @param {Race} race
 */
function showChoices({ players, result }) {
  const isAlone = players.every((racer) => racer.is_you !== (racer.ending === "given_up"));
  byId("last-racer").hidden = !isAlone || Boolean(result);
  const label = document.querySelector('.tool[data-action="resign"] span');
  if (label && players.some((racer) => racer.is_you && racer.outcome === "won_race")) {
    label.textContent = pgettext("verb", "Stop");
  }
}

/**
 * The race's stream is the tab's only one, so it also tells when to fetch the game again.
 * @param {Table} table
 * @param {Clock} clock
 */
export function followRace(table, clock) {
  const { session } = table;
  let endsAt = 0;
  let isOver = false;
  let lead = "";
  /** @type {Racer | undefined} */
  let own;

  const isBehind = () => {
    const { moves, score, seconds, status, outcome } = table.game;
    if (isOver && status === "playing") return true;
    return (
      own &&
      (own.moves > moves || own.seconds > seconds || own.score !== score || own.outcome !== outcome)
    );
  };

  let isFetching = false;
  async function catchUp() {
    if (isFetching) return;
    isFetching = true;
    try {
      await session.saved();
      const reason = own;
      if (isBehind()) session.receive(await session.transport.read());
      if (own !== reason) setTimeout(catchUp);
    } catch {
      setTimeout(catchUp, RETRY_MS);
    }
    isFetching = false;
  }

  /** @param {Race} race */
  function show(race) {
    own = race.players.find((racer) => racer.is_you);
    endsAt = race.ends_at;
    const hasJustEnded = !isOver && race.status === "finished";
    isOver ||= hasJustEnded;
    lead = race.standing ? STANDINGS[race.standing] : own?.won ? _("You won") : _("You are out");
    if (own && race.standing === "trailing" && race.players.length > MOST_SHOWN) {
      lead = _("Place {place} of {total}", { place: placeOf(own), total: race.players.length });
    }
    showRacers(race.players);
    showChoices(race);
    showRaceResult(race);
    if (hasJustEnded) whenGameIsOver(table, showEarned);
    void catchUp();
  }

  follow(`/api/races/${table.game.race_id}/events`, show, () => session.probe());
  clock.drive(() => {
    const left = _("{time} left", { time: formatTime(Math.ceil((endsAt - clock.now) / 1000)) });
    if (endsAt) write(byId("contest-note"), isOver ? _("Race over") : `${left}\n${lead}`);
  });
}

/**
 * @param {Table} table
 * @param {Clock} clock
 */
export async function followChallenge(table, clock) {
  /** @type {{sender: Sender, pace: [seconds: number, score: number][]}} */
  let challenge;
  try {
    challenge = await api("GET", `/api/challenges/${table.game.challenge_id}`);
  } catch {
    setTimeout(() => followChallenge(table, clock), RETRY_MS);
    return;
  }
  const { sender, pace } = challenge;
  const time = formatTime(sender.seconds);
  // The time of a second try is not compared.
  const result = sender.second_try
    ? _("{name} scored {score}, on a second try.", { name: sender.name, score: sender.score })
    : _("{name} scored {score} in {time}.", { name: sender.name, score: sender.score, time });
  write(byId("ending-note"), result);
  if (sender.second_try) {
    showRivals([{ ...sender, progress: 1 }]);
    return write(byId("contest-note"), _("Second try"));
  }
  clock.drive(() => {
    const played = clock.secondsPlayed(table.game);
    const hasStarted = table.game.version > 0;
    const [, score] = (hasStarted && pace.findLast(([seconds]) => seconds <= played)) || pace[0];
    const isDone = hasStarted && played >= sender.seconds;
    const progress = isDone ? 1 : played / (sender.seconds || 1);
    showRivals([
      { name: sender.name, score, progress, status: isDone ? sender.status : "playing" },
    ]);
    // Translators: stands before the score that the challenger had after as much time as you have used.
    const soFar = _("At this time");
    write(byId("contest-note"), isDone ? _("Finished in {time}", { time }) : soFar);
  });
}
