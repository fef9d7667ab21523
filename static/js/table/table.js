// Joins the board to the session: input goes in, and every change is drawn and spoken.

import { Board } from "../board/board.js";
import { prefersStillness } from "../board/card.js";
import { cardName, FACE_DOWN } from "../board/names.js";
import { choicesOf } from "./choices.js";
import { Cursor } from "./cursor.js";
import { byId } from "./dom.js";
import { Forecast } from "./forecast.js";
import { Interpreter } from "./interpreter.js";
import { announce, describeChange, hush, say } from "./messages.js";
import { Session } from "./session.js";
import { playSound } from "./sounds.js";

/** @import { Spot } from "../board/types.js" */
/** @import { Held } from "./choices.js" */
/** @import { Game, Gesture, Setup } from "./types.js" */

const FINISH_MS = 1600;

export class Table {
  /** @type {((game: Game, before: Game) => void)[]} called after every change */
  watchers = [];
  /** When the cards that are now moving will be at rest, by `performance.now()`. */
  restsAt = 0;
  /** @type {Held | undefined} */
  #carried;
  /** @type {Held | undefined} */
  #announced;
  #drawn = { piles: "", marks: "", sizes: "" };
  #seen;

  /** @param {Setup} setup */
  constructor({ game, layouts, sprite, traits, preferences }) {
    this.traits = traits;
    this.preferences = preferences;
    const mirrored = preferences.left_handed;
    this.board = new Board(byId("board"), { layouts, sprite, mirrored, playable: true });
    this.cursor = new Cursor(this.board);
    this.interpreter = new Interpreter(traits, preferences);
    this.session = new Session(game, this.interpreter, new Forecast(traits));
    this.#seen = game;
    this.board.onDraw = () => this.cursor.restore();
    this.session.onChange = () => this.#update();
    this.session.onRefusal = this.interpreter.onRefusal = this.refuse.bind(this);
  }

  get game() {
    return this.session.game;
  }

  start() {
    const { game, board } = this;
    if (game.version === 0) board.deal(game);
    else board.show(game);
    board.markMove(game.last_move, "last");
    this.#drawn = signatureOf(game);
    this.session.resume();
    this.#update();
  }

  /** @param {Gesture} gesture */
  enter(gesture) {
    hush("refusal");
    this.session.enter(gesture);
  }

  /**
   * @param {Spot | undefined} spot none for the bare felt
   * @param {{again: boolean}} [byPointer]
   */
  tap(spot, byPointer) {
    const pile = spot?.pile ?? "";
    const text = spot && this.board.piles.get(pile)?.cards[spot.index]?.text;
    const card = text && text !== FACE_DOWN ? text : "";
    const again = byPointer?.again ?? false;
    const stockIsTheHand = this.traits.sources.join() === "s";
    if (pile === "s" && !card && !stockIsTheHand) this.enter({ kind: "turn" });
    else this.enter({ kind: "tap", pile, card, again, at: byPointer ? Date.now() : null });
  }

  /** @param {string} pile */
  canLift(pile) {
    const isCovered = this.session.isSettled && this.game.marks[pile]?.[1] === "covered";
    return this.game.status === "playing" && this.traits.sources.includes(pile) && !isCovered;
  }

  /** @param {Held | undefined} held the card that is being dragged */
  carry(held) {
    this.#carried = held;
    if (held) this.interpreter.selected = undefined;
    this.#light();
  }

  /**
   * @param {string} message
   * @param {Held} [held]
   */
  refuse(message, held) {
    say(message, "refusal");
    this.sound("refusal");
    if (!held || prefersStillness()) return;
    for (const { body } of this.#cardsFrom(held)) {
      body.animate({ translate: ["0", "-4px", "4px", "-2px", "0"] }, 240);
    }
  }

  /** @param {Parameters<typeof playSound>[0]} name */
  sound(name) {
    if (this.preferences.sound) playSound(name);
  }

  /** @returns {Spot[]} where the selected card can go; with none, the cards that can move */
  promisingSpots() {
    const { selected } = this.interpreter;
    if (selected) return this.#targetsOf(selected);
    const movable = this.board.cards.filter(
      ({ pile, text }) => choicesOf(this.game, { pile, card: text }).length,
    );
    return movable.map(({ pile, index }) => ({ pile, index }));
  }

  /** @param {Held} held */
  #targetsOf(held) {
    return choicesOf(this.game, held).map(({ target }) => this.board.top(target));
  }

  /** @param {Held} held */
  #cardsFrom({ pile, card }) {
    const cards = this.board.piles.get(pile)?.cards ?? [];
    const index = cards.findLastIndex(({ text }) => text === card);
    return index < 0 ? [] : cards.slice(index);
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
    this.board.markMove(null);
    hush("hint");
  }

  #draw() {
    const { view } = this.session;
    const [was, now] = [this.#drawn, signatureOf(view)];
    if (was.piles === now.piles && was.marks === now.marks) return;
    this.#drawn = now;
    this.#dropHint();
    const pace = this.game.status === "won" ? { within: FINISH_MS } : {};
    const restsAt = performance.now() + this.board.show(view, pace);
    this.restsAt = Math.max(this.restsAt, restsAt);
    if (was.sizes !== now.sizes) this.sound("card");
  }

  #light() {
    const { board, session } = this;
    const { selected } = this.interpreter;
    const held = this.#carried ?? selected;
    const targets = held && session.isSettled ? this.#targetsOf(held) : [];
    const unread = session.queue.flatMap(({ gesture, move }) =>
      gesture.kind === "tap" && !move ? this.#cardsFrom(gesture) : [],
    );
    board.highlight("selected", selected ? this.#cardsFrom(selected) : []);
    board.highlight("target", targets);
    board.highlight("waiting", unread);
    if (selected && selected !== this.#announced) {
      const places = targets.map(({ pile }) => board.piles.get(pile)?.name).join(", ");
      announce(
        `${cardName(selected.card)} selected. It can go ${places ? `to ${places}` : "nowhere"}.`,
      );
    }
    this.#announced = selected;
  }
}

/** @param {import("../board/types.js").View} view */
function signatureOf({ piles, marks }) {
  const sizes = Object.values(piles).map((cards) => cards.length);
  return { piles: JSON.stringify(piles), marks: JSON.stringify(marks), sizes: sizes.join() };
}
