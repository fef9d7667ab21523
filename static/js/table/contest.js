// The strip that shows the field: everybody in a race, or the sender of a challenge.

import { api } from "../common/api.js";
import { follow } from "../common/stream.js";
import { formatTime } from "../common/duration.js";
import { byId, write } from "./dom.js";
import { showEarned, showOutcome } from "./ending.js";

/** @import { Clock } from "./clock.js" */
/** @import { Table } from "./table.js" */
/** @typedef {{name: string, score: number, progress: number, status: string, leads?: boolean}} Rival */
/** @typedef {{is_you: boolean, won: boolean, outcome: string, ending: string | null, place: number | null, bot: boolean, strength: string | null}} Seat */
/** @typedef {Rival & Seat & {moves: number, seconds: number}} Racer */
/** @typedef {Rival & {seconds: number, second_try?: boolean}} Sender */

const RETRY_MS = 3000;

/** @param {Rival[]} rivals */
function showRivals(rivals) {
  const list = byId("rivals");
  const { content } = /** @type {HTMLTemplateElement} */ (byId("rival"));
  while (list.childElementCount < rivals.length) list.append(content.cloneNode(true));
  rivals.forEach(({ name, score, progress, status, leads }, index) => {
    const row = /** @type {HTMLElement} */ (list.children[index]);
    const [label, points, bar] = row.children;
    row.dataset.status = status;
    row.toggleAttribute("data-leads", Boolean(leads));
    bar.setAttribute("aria-label", leads ? "Progress, in the lead" : "Progress");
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
  if (strength) return `Bot: ${name.replace(" bot", "")}`;
  return bot ? `Program: ${name}` : name;
}

/** @param {Racer[]} racers */
function showRacers(racers) {
  const own = racers.filter((racer) => racer.is_you).map((racer) => ({ ...racer, name: "You" }));
  const rivals = racers
    .filter((racer) => !racer.is_you)
    .map((one) => ({ ...one, name: labelled(one) }));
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

/** @param {Racer[]} racers */
function leadOf(racers) {
  const leader = racers.find((racer) => racer.leads);
  if (!leader) return "Tied";
  return leader.is_you ? "You lead" : "You trail";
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
    const { moves, score, seconds, status } = table.game;
    if (isOver && status === "playing") return true;
    return (
      own &&
      (own.moves > moves || own.seconds > seconds || own.score !== score || own.status !== status)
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

  /** @param {{players: Racer[], ends_at: number, status: string, gathers_until: number | null}} race */
  function show(race) {
    const racers = race.players;
    own = racers.find((racer) => racer.is_you);
    endsAt = race.ends_at;
    const hasJustEnded = !isOver && race.status === "finished";
    isOver ||= hasJustEnded;
    lead = leadOf(racers);
    showRacers(racers);
    const place = own?.place && `You took place ${own.place} of ${racers.length}.`;
    write(byId("ending-note"), own?.won ? "You won the race." : place || "The race is still on.");
    if (own?.place) whenGameIsOver(table, () => own && showOutcome(own));
    if (hasJustEnded) whenGameIsOver(table, (game) => showEarned(game, Boolean(race.gathers_until)));
    void catchUp();
  }

  follow(`/api/races/${table.game.race_id}/events`, show, () => session.probe());
  clock.drive(() => {
    const left = `${formatTime(Math.ceil((endsAt - clock.now) / 1000))} left`;
    if (endsAt) write(byId("contest-note"), isOver ? "Race over" : `${left}\n${lead}`);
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
  // A game that began from copied moves has no true time.
  const how = sender.second_try ? ", on a second try" : ` in ${formatTime(sender.seconds)}`;
  write(byId("ending-note"), `${sender.name} scored ${sender.score}${how}.`);
  if (sender.second_try) {
    showRivals([{ ...sender, progress: 1 }]);
    return write(byId("contest-note"), "Second try");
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
    write(
      byId("contest-note"),
      isDone ? `Finished in ${formatTime(sender.seconds)}` : "At this time",
    );
  });
}
