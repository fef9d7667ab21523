// Random gestures, slips, delays, lost answers, cuts and reloads. A witness notes what the screen
// shows, and every legal move of that must be stored. TABLE_ROUNDS=50 plays more.

import assert from "node:assert/strict";
import { test } from "node:test";

import { cardsOf, FACE_DOWN } from "../../static/js/board/names.js";
import { choicesOf, pileOf } from "../../static/js/table/choices.js";
import { MOMENT_MS } from "../../static/js/table/input.js";
import { Seat, SERVER } from "./seat.js";
import { Chance, World } from "./world.js";

const ROUNDS = Number(process.env.TABLE_ROUNDS ?? 1);
const GESTURES = 70;
// No move may go back in these.
const GAMES = [
  { game: "klondike", autoplay: "safe", seed: 264 },
  { game: "klondike", autoplay: "aces", options: { draw: "3", passes: "3" } },
  { game: "freecell", autoplay: "safe", seed: 3 },
  { game: "eight-off", autoplay: "classic" },
  { game: "forty-thieves", autoplay: "safe" },
  { game: "spider", options: { suits: "2" } },
  { game: "canfield", autoplay: "safe", options: { reserve: "free" } },
  { game: "pyramid" },
  { game: "golf" },
  { game: "cruel" },
  { game: "poker" },
];
// In these the table shows slips too, and the server is asked about each move that goes back.
const WITH_SLIPS = ["spider", "freecell", "canfield", "forty-thieves"];

const plain = (move) => move.split("+").sort().join("+");

/** The moves that stand after these, and those that a redo would make again. */
class Line {
  made = [];
  undone = [];

  add(entry) {
    const { move, replaces } = entry;
    if (replaces) this.made.pop();
    if (move === "undo") this.undone.push(this.made.pop());
    else if (move === "redo") this.made.push(this.undone.pop());
    else [this.made, this.undone] = [[...this.made, { ...entry, move: plain(move) }], []];
    return this;
  }

  get moves() {
    return this.made.map(({ move }) => move);
  }

  static of = (entries) => entries.reduce((line, entry) => line.add(entry), new Line());
}

class Witness {
  shown = new Line();
  /** The moves that went back, each with those that stand before it. */
  returned = [];
  /** The gestures that have not yet come to anything, each with the screen at its time. */
  open = new Map();

  constructor(seat, tally) {
    Object.assign(this, { seat, tally });
    /** The server's states, by version. */
    this.states = [seat.queue.game];
    seat.onLoad = () => this.watch();
    this.watch();
    seat.world.onStored = (game) => {
      const earlier = this.states[game.version];
      if (earlier?.moves > game.moves) tally.overtaken++;
      if (earlier && earlier.last_move !== game.last_move) tally.replaced++;
      this.states[game.version] = game;
      // The event stream, which often overtakes the answer.
      if (seat.world.chance.is(0.5)) seat.world.later(10, () => seat.session.receive(game));
    };
  }

  /** Whether a move takes its card from a foundation. */
  isDown(move, piles) {
    return this.seat.traits.roles[pileOf(piles, cardsOf(move)[0])] === "foundation";
  }

  stored(version) {
    return this.states.slice(1, version + 1).map(({ last_move: move }, before) => {
      return { move, isDown: this.isDown(move, this.states[before].piles) };
    });
  }

  watch() {
    const { session, input, interpreter } = this.seat;
    const [play, read] = [session.play.bind(session), interpreter.read.bind(interpreter)];
    let gesture;
    interpreter.read = (...given) => read((gesture = given[0]), given[1]);
    session.play = (entry) => {
      const { move, target, replaces } = entry;
      const before = this.seat.piles;
      if (move !== "undo" && move !== "redo") this.checkSight(move, this.open.get(gesture), before);
      const isDown = replaces ? this.shown.made.at(-1).isDown : this.isDown(move, before);
      this.shown.add({ move, replaces, isDown, target, onto: before[target]?.at(-1) });
      this.expected = { move, before };
      play(entry);
    };
    const review = session.onChange;
    session.onChange = () => {
      this.checkScreen();
      review();
    };
    input.onRefusal = (refusal) => {
      this.seat.refusals.push(refusal);
      this.wasTold ||= refusal.outcome !== undefined;
    };
  }

  /** The move was meant for this screen, and its cards were in sight. */
  checkSight(move, { piles: seen, at }, now) {
    assert.ok(this.seat.world.now - at <= MOMENT_MS, `${move} was played late`);
    for (const [pile, cards] of Object.entries(seen)) {
      assert.deepEqual(
        now[pile].map((card, index) => (cards[index] === FACE_DOWN ? FACE_DOWN : card)),
        cards,
      );
    }
    for (const card of cardsOf(move)) assert.ok(pileOf(seen, card), `${card} was never seen`);
    const target = move.split("-")[1];
    if (target !== "x") assert.notEqual(seen[target]?.at(-1), FACE_DOWN, `${move} is onto ##`);
  }

  /** What was shown is stored or waiting, unless the player is told that it went back. */
  checkScreen() {
    const { piles, queue, session, showsSlips } = this.seat;
    const { move, before } = this.expected ?? {};
    this.expected = undefined;
    if (move) assert.notDeepEqual(piles, before, `${move} does not show`);
    if (session.isClosed || queue.game.status !== "playing") return;
    if (queue.game.version < this.version) return;
    this.version = queue.game.version;

    const kept = Line.of([...this.stored(this.version), ...queue.moves]);
    // A slip that was undone in time is forgotten, so a redo goes past it.
    if (showsSlips && move === "redo") this.shown.made.splice(-1, 1, kept.made.at(-1));
    const { made } = this.shown;
    for (let at = 0; showsSlips && this.wasTold && made.length > kept.made.length;) {
      if (made[at].move === kept.made[at]?.move) at++;
      else {
        this.returned.push({ ...made.splice(at, 1)[0], after: kept.moves.slice(0, at) });
        if (at < kept.made.length) this.tally.spared++;
      }
    }
    this.wasTold = false;
    assert.deepEqual(kept.moves, this.shown.moves);
  }

  enter(gesture) {
    const { seat } = this;
    const { input, interpreter, refusals } = seat;
    const look = () =>
      JSON.stringify([this.shown, interpreter.selected, input.waiting.length, refusals.length]);
    const isIdle = gesture.kind === "tap" && (!gesture.card || interpreter.completes(gesture));
    const before = look();
    this.open.set(gesture, { piles: seat.piles, at: seat.world.now });
    input.enter(gesture);
    if (!isIdle) assert.notEqual(look(), before, `${JSON.stringify(gesture)} is dead`);
    if (seat.session.isOffline) assert.deepEqual(input.waiting, [], "an input waits offline");
  }

  /** The rules refuse each move that went back, or the card that it was put on was not there. */
  async checkReturned() {
    const { world, id } = this.seat;
    const [heading] = (await world.call("GET", `/api/games/${id}/record`)).text.split("\n\n");
    for (const { move, target, onto, after } of this.returned) {
      const record = `${heading}\n\n${after.join(" ")}`;
      const { text } = await world.call("POST", "/api/records", record);
      const { legal, piles, error } = JSON.parse(text);
      // It stood behind another slip, which was still waiting.
      if (error?.code === "bad_record") continue;
      const isMeant = !target || move.endsWith("-f") || piles[target].at(-1) === onto;
      assert.ok(!(legal.includes(move) && isMeant), `${move} was legal, and went back`);
      this.tally.returned++;
    }
  }
}

const KINDS = "drop drop drop drop tap tap tap tap turn turn undo undo redo".split(" ");

/** Mostly what a player might mean, and now and then a slip. */
function anyGesture({ piles, traits, queue, world, interpreter }, chance) {
  const tapOn = (pile, card = piles[pile].at(-1) ?? "") => {
    return { kind: "tap", pile, card, again: chance.is(0.1), at: world.now };
  };
  const { position } = queue;
  const { selected } = interpreter;
  const places = selected
    ? choicesOf(position, traits, selected.card)
    : interpreter.otherPlaces(position, world.now);
  if (places.length && chance.is(0.7)) return tapOn(chance.of(places).target);

  const kind = chance.of(KINDS);
  const cards = traits.sources.flatMap((pile) => piles[pile]).filter((card) => card !== FACE_DOWN);
  if (kind !== "drop" && kind !== "tap") return { kind };
  if (!cards.length) return tapOn(traits.targets[0]);
  const moves = cards.flatMap((card) =>
    choicesOf(position, traits, card).map(({ target }) => [card, target]),
  );
  const slip = [chance.of(cards), chance.of(Object.keys(piles))];
  // Low cards, and those that lie on them, are where autoplay gets in the way.
  const isLow = ([card, target]) =>
    [...piles[pileOf(piles, card)].slice(-3), ...piles[target].slice(-1)].some((each) =>
      "A2".includes(each[0]),
    );
  const meant = moves.some(isLow) && chance.is(0.6) ? moves.filter(isLow) : moves;
  const [card, place] = moves.length && chance.is(0.85) ? chance.of(meant) : slip;
  const pile = pileOf(piles, card);
  if (kind === "drop" && place !== pile) return { kind, pile, card, onto: [place] };
  return chance.is(0.8) ? tapOn(pile, card) : tapOn(place);
}

async function playRound({ showsSlips, ...deal }, seed, tally) {
  const chance = new Chance(seed);
  const world = Object.assign(new World(SERVER, chance), { latency: 400 });
  const preferences = { always_obvious: chance.is(0.3) };
  const seat = await Seat.deal(world, { seed, ...deal }, preferences, showsSlips);
  const witness = new Witness(seat, tally);
  for (let turn = 0; turn < GESTURES && seat.queue.game.status === "playing"; turn++) {
    if (chance.is(world.network === "up" ? 0.08 : 0.15)) {
      world.network =
        world.network === "up" ? chance.of(["up", "cut", "dead", "silent", "portal"]) : "up";
      [world.latency, world.loss] = [chance.of([0, 60, 400, 1500]), chance.of([0, 0, 0.2])];
      if (chance.is(0.7)) seat.session.probe();
    }
    if (chance.is(0.03)) await seat.load(chance.of([0, 0, 1500]));
    if (seat.queue.game.status !== "playing") break;
    witness.enter(anyGesture(seat, chance));
    await world.pass(chance.of([30, 150, 150, 400, 900, 4000]));
  }
  await seat.settle();

  const [log, game] = [await seat.log(), await world.json("GET", `/api/games/${seat.id}`)];
  assert.deepEqual(Line.of(log.map((move) => ({ move }))).moves, witness.shown.moves);
  const downs = ({ made }) => made.map(({ isDown }) => isDown);
  const stored = Line.of(witness.stored(game.version));
  if (!showsSlips) assert.deepEqual(downs(stored), downs(witness.shown));
  assert.deepEqual(seat.piles, game.piles);
  assert.deepEqual([seat.input.waiting, [...world.storage]], [[], []]);
  await witness.checkReturned();
  tally.stored += log.length;
}

test("every legal move that was shown is stored", async (context) => {
  const tally = { stored: 0, overtaken: 0, replaced: 0, returned: 0, spared: 0 };
  const deals = [...GAMES, ...WITH_SLIPS.map((game) => ({ game, showsSlips: true }))];
  for (const [index, deal] of deals.entries()) {
    for (let round = 1; round <= ROUNDS; round++) {
      const seed = 100 * round + index;
      await context.test(`${deal.game} ${seed}`, () => playRound(deal, seed, tally));
    }
  }
  context.diagnostic(JSON.stringify(tally));
  for (const [what, count] of Object.entries(tally)) assert.ok(count > 0, `no move was ${what}`);
});
