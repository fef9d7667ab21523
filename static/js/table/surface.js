// A board whose cards can be handled: what can be lifted, where it can go, and what a tap is.

import { choiceOnto, choicesOf, comersTo } from "./choices.js";
import { Cursor } from "./cursor.js";
import { Interpreter } from "./interpreter.js";

/** @import { Board } from "../board/board.js" */
/** @import { Spot } from "../board/types.js" */
/** @import { Gesture, Held, Position, Preferences, Traits } from "./types.js" */

export class Surface {
  /** @type {Held | undefined} */
  #carried;

  /**
   * @param {Board} board
   * @param {Traits} traits
   * @param {Partial<Preferences>} preferences
   * @param {Position} position what is on screen
   */
  constructor(board, traits, preferences, position) {
    this.board = board;
    this.traits = traits;
    this.position = position;
    this.cursor = new Cursor(board);
    this.interpreter = new Interpreter(traits, preferences);
    board.onDraw = () => this.cursor.restore();
  }

  /** @param {Gesture} gesture */
  enter(gesture) {
    throw new TypeError(`A subclass must say what a ${gesture.kind} does.`);
  }

  /**
   * Marks the selected cards, and the places for those in hand.
   * @param {Spot[]} [otherwise] the places to mark if none is in hand
   */
  light(otherwise = []) {
    const { selected, asking } = this.interpreter;
    const held = this.#carried ?? selected;
    const targets = held ? this.#targetsOf(held) : asking ? this.#offeredTo(asking) : otherwise;
    this.board.highlight("selected", selected ? this.cardsFrom(selected) : asking ? [this.board.top(asking)] : []);
    this.board.highlight("target", targets);
    return targets;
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
    return this.traits.sources.includes(pile) && !isCovered;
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
    const { selected, asking } = this.interpreter;
    if (selected) return this.#targetsOf(selected);
    if (asking) return this.#offeredTo(asking);
    const spots = this.board.cards.map(({ pile, index }) => ({ pile, index }));
    return spots.filter((spot) => this.isPromising(spot));
  }

  /** @param {Held | undefined} held the card that is being dragged */
  carry(held) {
    this.#carried = held;
    if (held) this.interpreter.forget();
    this.light();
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

  /** @param {string} pile */
  #offeredTo(pile) {
    return comersTo(this.position, this.traits, pile).map(({ source }) => this.board.top(source));
  }

  /** @param {Held} held */
  #targetsOf(held) {
    return this.#choicesOf(held).map(({ target }) => this.board.top(target));
  }
}
