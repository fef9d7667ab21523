// Joins the board to the game: input goes in, and every change is drawn and spoken.

import { Board } from "../board/board.js";
import { cardName } from "../board/names.js";
import { choiceOnto, choicesOf } from "./choices.js";
import { Cursor } from "./cursor.js";
import { byId } from "./dom.js";
import { Input } from "./input.js";
import { FOLLOW_THROUGH_MS, Interpreter } from "./interpreter.js";
import { sendLeftovers } from "./leftovers.js";
import { announce, describeChange, hush, say } from "./messages.js";
import { MoveQueue } from "./move-queue.js";
import { holdGame } from "./open-games.js";
import { hushRefusal, showRefusal } from "./refusals.js";
import { Session } from "./session.js";
import { lookOf } from "./settings.js";
import { playSound, soundOfChange } from "./sounds.js";

/** @import { Spot } from "../board/types.js" */
/** @import { Transport } from "./transport.js" */
/** @import { Game, Gesture, Held, Position, Setup } from "./types.js" */

const FINISH_MS = 1600;

export class Table {
  /** @type {((game: Game, before: Game) => void)[]} called after every change */
  watchers = [];
  /** When the cards that are now moving will be at rest, by `performance.now()`. */
  restsAt = 0;
  /** @type {Position} what is on screen */
  position;
  /** @type {Held | undefined} */
  #carried;
  /** @type {Held | undefined} */
  #announced;
  #seen;
  #fading = 0;

  /**
   * @param {Setup} setup
   * @param {Transport} transport
   */
  constructor({ game, layouts, roles, sprite, traits, preferences }, transport) {
    this.traits = traits;
    this.preferences = preferences;
    const options = { layouts, roles, sprite, playable: true, ...lookOf(preferences) };
    this.board = new Board(byId("board"), options);
    this.cursor = new Cursor(this.board);
    this.queue = new MoveQueue(game, traits);
    this.session = new Session(this.queue, transport);
    this.interpreter = new Interpreter(traits, preferences);
    this.input = new Input(this.session, this.interpreter);
    this.position = this.#seen = game;
    this.board.onDraw = () => this.cursor.restore();
    this.input.onChange = () => this.#update();
    this.input.onRefusal = (refusal) => void showRefusal(this, refusal);
  }

  /** The game as the server has it. */
  get game() {
    return this.queue.game;
  }

  start() {
    const { game, board, session } = this;
    if (game.version === 0) board.deal(game);
    else board.show(game);
    board.markMove(game.last_move, "last");
    holdGame(() => this.game.id);
    void session.resume();
    const sendOthers = () => sendLeftovers((problem) => say(problem, "upset"));
    void sendOthers();
    addEventListener("online", sendOthers);
    // Ahead of need, so that Undo works should the connection go.
    if (game.can_undo || game.can_redo) void session.loadSteps();
    this.#update();
  }

  /** @param {Gesture} gesture */
  enter(gesture) {
    hushRefusal();
    this.input.enter(gesture);
  }

  /**
   * @param {Spot | undefined} spot none for the bare felt
   * @param {{again: boolean}} [byPointer]
   */
  tap(spot, byPointer) {
    const held = spot ? this.#heldAt(spot) : { pile: "", card: "" };
    if (this.turnsStock(spot)) return this.enter({ kind: "turn", again: byPointer?.again });
    const at = byPointer ? Date.now() : null;
    this.enter({ kind: "tap", ...held, again: byPointer?.again ?? false, at });
  }

  /**
   * A stock whose top card plays is turned by the button beside it.
   * @param {Spot | undefined} spot
   */
  turnsStock(spot) {
    const { roles, sources } = this.traits;
    if (!spot || roles[spot.pile] !== "stock") return false;
    return spot.index < 0 || !sources.includes(spot.pile);
  }

  /** @param {string} pile */
  canLift(pile) {
    const { effects, marks } = this.position;
    const isCovered = effects && marks[pile]?.[1] === "covered";
    return this.game.status === "playing" && this.traits.sources.includes(pile) && !isCovered;
  }

  /**
   * Whether a card has a move, or is a place for the selected one.
   * @param {Spot} spot
   */
  isPromising(spot) {
    const { selected } = this.interpreter;
    if (selected && choiceOnto(this.#choicesOf(selected), this.traits, spot.pile)) return true;
    return this.#choicesOf(this.#heldAt(spot)).length > 0;
  }

  /** @returns {Spot[]} where the selected card can go; with none, the cards that can move */
  promisingSpots() {
    const { selected } = this.interpreter;
    if (selected) return this.#targetsOf(selected);
    const spots = this.board.cards.map(({ pile, index }) => ({ pile, index }));
    return spots.filter((spot) => this.isPromising(spot));
  }

  /** @param {Held | undefined} held the card that is being dragged */
  carry(held) {
    this.#carried = held;
    if (held) this.interpreter.forget();
    this.#light();
  }

  /**
   * @param {string} move a tap on its card will make it
   * @param {string} reason
   */
  showHint(move, reason) {
    this.interpreter.forget();
    this.interpreter.hinted = move;
    this.#light();
    this.board.showHint(move, this.game.effects[move].shifts, reason);
  }

  /** @param {import("./sounds.js").Sound} name */
  sound(name) {
    if (this.preferences.sound) playSound(name);
  }

  /**
   * A card as it is drawn, and all that lie on it.
   * @param {Held} held
   */
  cardsFrom({ pile, card }) {
    const cards = this.board.piles.get(pile)?.cards ?? [];
    const index = cards.findLastIndex(({ text }) => text === card);
    return index < 0 ? [] : cards.slice(index);
  }

  /** @param {Spot} spot */
  #heldAt({ pile, index }) {
    return { pile, card: this.position.piles[pile][index] ?? "" };
  }

  /** @param {Held} held */
  #choicesOf({ card }) {
    return choicesOf(this.position, this.traits, card);
  }

  /** @param {Held} held */
  #targetsOf(held) {
    return this.#choicesOf(held).map(({ target }) => this.board.top(target));
  }

  #update() {
    const { game, board } = this;
    const before = this.#seen;
    this.#seen = game;
    this.#draw();
    this.#light();
    if (game.version !== before.version) {
      this.#dropHint();
      announce(describeChange(board, before, game));
    }
    for (const watcher of this.watchers) watcher(game, before);
  }

  #dropHint() {
    this.interpreter.hinted = undefined;
    this.board.showHint(null);
    hush("hint");
  }

  #draw() {
    const [was, now] = [this.position, this.queue.position];
    this.position = now;
    if (signatureOf(was) === signatureOf(now)) return;
    this.#dropHint();
    const pace = this.game.status === "won" ? { within: FINISH_MS } : {};
    const restsAt = performance.now() + this.board.show(now, pace);
    this.restsAt = Math.max(this.restsAt, restsAt);
    const sound = soundOfChange(was.piles, now.piles, this.traits.roles);
    if (sound) this.sound(sound);
  }

  /** While a second tap can send the card elsewhere. Places that are just as good stay dark. */
  #otherPlaces() {
    const others = this.interpreter.otherPlaces(this.position, Date.now());
    clearTimeout(this.#fading);
    if (others.length) this.#fading = setTimeout(() => this.#light(), FOLLOW_THROUGH_MS / 10);
    return others.flatMap(({ target, isEqual }) => (isEqual ? [] : this.board.top(target)));
  }

  #light() {
    const { board } = this;
    const { selected } = this.interpreter;
    const held = this.#carried ?? selected;
    const targets = held ? this.#targetsOf(held) : this.#otherPlaces();
    const stock = board.pileOf("stock");
    const isTurning = this.input.waiting.some(({ gesture }) => gesture.kind === "turn");
    const waiting = isTurning && stock ? [board.top(stock.id)] : [];
    board.highlight("selected", selected ? this.cardsFrom(selected) : []);
    board.highlight("target", targets);
    board.highlight("waiting", waiting);
    if (selected && selected !== this.#announced) {
      const places = targets.map(({ pile }) => board.piles.get(pile)?.name).join(", ");
      announce(`${cardName(selected.card)} selected. It can go to ${places}.`);
    }
    this.#announced = selected;
  }
}

/** @param {Position} position */
const signatureOf = ({ piles, marks, dimmed }) =>
  // The page and the stream list the piles in different orders.
  JSON.stringify([piles, marks, dimmed].map((byPile) => Object.entries(byPile ?? {}).sort()));
