// The table's real input modules, put together as the page does, for a game on a real server.

import assert from "node:assert/strict";

import { Input } from "../../static/js/table/input.js";
import { Interpreter } from "../../static/js/table/interpreter.js";
import { MoveQueue } from "../../static/js/table/move-queue.js";
import { Session } from "../../static/js/table/session.js";
import { Transport } from "../../static/js/table/transport.js";

export const SERVER = { url: process.env.TABLE_URL, cookie: process.env.TABLE_COOKIE };

const SLIPS = " 7S 7H 7D 7C 4S QH";

export class Seat {
  refusals = [];
  /** Hears of each new page's modules, before the page starts. */
  onLoad = () => {};

  /** @param {boolean} showsSlips a few cards seem to go on any column, as if a rule hid why not */
  constructor(world, id, preferences = {}, showsSlips = false) {
    Object.assign(this, { world, id, preferences, showsSlips });
  }

  static async deal(world, body, preferences, showsSlips) {
    const { id } = await world.json("POST", "/api/games", { autoplay: "off", ...body });
    const seat = new Seat(world, id, preferences, showsSlips);
    await seat.load();
    return seat;
  }

  /** @param {number} [delay] between the server making the page and the browser opening it */
  async load(delay = 0) {
    const { text } = await this.world.call("GET", `/games/${this.id}`);
    const { game, traits, preferences } = JSON.parse(text.match(/id="setup">(.*?)<\/script>/s)[1]);
    if (delay) await this.world.pass(delay);
    this.world.page++;
    this.traits = traits;
    const columns = traits.fits.takes.find(({ piles }) => piles.includes("t1"));
    for (const lookup of this.showsSlips ? [columns.on, columns.at_first] : []) {
      for (const key of Object.keys(lookup)) lookup[key] += SLIPS;
    }
    this.queue = new MoveQueue(game, traits);
    this.session = new Session(this.queue, new Transport(this.id));
    this.interpreter = new Interpreter(traits, { ...preferences, ...this.preferences });
    this.input = new Input(this.session, this.interpreter);
    this.input.onRefusal = (refusal) => this.refusals.push(refusal);
    this.onLoad();
    void this.session.resume();
    if (game.can_undo || game.can_redo) void this.session.loadSteps();
    // The first event of the stream.
    if (delay) this.session.receive(await this.world.json("GET", `/api/games/${this.id}`));
  }

  get piles() {
    return this.queue.position.piles;
  }

  held(card) {
    return { card, pile: Object.keys(this.piles).find((id) => this.piles[id].includes(card)) };
  }

  /** @param {string} what a card, or a pile for its top card */
  tap(what, again = false) {
    const held =
      what in this.piles ? { pile: what, card: this.piles[what].at(-1) ?? "" } : this.held(what);
    this.input.enter({ kind: "tap", ...held, again, at: this.world.now });
  }

  drag(card, ...onto) {
    this.input.enter({ kind: "drop", ...this.held(card), onto });
  }

  /** Makes moves by hand, at a player's pace. */
  async dragAll(moves) {
    for (const move of moves) {
      const [card, place] = move.split("-");
      if (place) this.drag(card, place === "f" ? "f1" : place);
      else this.press("turn");
      await this.world.pass(place ? 200 : 1);
    }
  }

  /** @param {...("turn" | "undo" | "redo")} kinds */
  press(...kinds) {
    for (const kind of kinds) this.input.enter({ kind });
  }

  /** Makes moves as another device would, and opens the page afresh. */
  async arrange(moves) {
    let { version } = this.queue.game;
    for (const move of moves) {
      await this.world.json("POST", `/api/games/${this.id}/moves`, { move, version: version++ });
    }
    await this.load();
  }

  /** Mends the network, and waits until nothing more can happen. */
  async settle() {
    Object.assign(this.world, { network: "up", loss: 0 });
    this.session.probe();
    await this.world.pass(300_000);
    assert.deepEqual(this.queue.moves, []);
  }

  async record() {
    const { text } = await this.world.call("GET", `/api/games/${this.id}/record`);
    return text.slice(text.indexOf("\n\n")).split(/\s+/).filter(Boolean);
  }

  /** The server's log, without what autoplay did. */
  async log() {
    return (await this.record()).filter((word) => !word.endsWith("*"));
  }
}
