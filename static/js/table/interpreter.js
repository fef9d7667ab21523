// What a gesture means in a position whose legal moves are known.

import { cardName } from "../board/names.js";
import { attempt, choiceOnto, choicesOf, written } from "./choices.js";

/** @import { Choice, Held } from "./choices.js" */
/** @import { Drop, Game, Gesture, Preferences, Tap, Traits } from "./types.js" */

// How long a player who taps a card and then its place may take between the two.
const FOLLOW_THROUGH_MS = 1800;

export class Interpreter {
  /** @type {Held | undefined} */
  selected;
  /** @type {(message: string, held?: Held) => void} */
  onRefusal = () => {};
  /** @type {string | undefined} */
  #lastTapMade;
  /** @type {{card: string, target: string, at: number} | undefined} */
  #sentByOneTap;

  /**
   * @param {Traits} traits
   * @param {Preferences} preferences
   */
  constructor(traits, preferences) {
    this.traits = traits;
    this.preferences = preferences;
  }

  /** Whether the player may be about to tap the place that a card has gone to already. */
  get expectsTap() {
    return this.#sentByOneTap !== undefined;
  }

  /**
   * @param {Gesture} gesture
   * @param {Game} game
   * @returns {string | undefined} the move to send, if it makes one
   */
  read(gesture, game) {
    if (game.status !== "playing") return undefined;
    if (gesture.kind === "tap") {
      const move = this.#isFollowThrough(gesture) ? undefined : this.#tap(gesture, game);
      this.#lastTapMade = move;
      return move;
    }
    this.selected = this.#sentByOneTap = this.#lastTapMade = undefined;
    if (gesture.kind === "drop") return this.#drop(gesture, game);
    if (gesture.kind === "turn") return this.#turn(game);
    const { can_undo: undo, can_redo: redo, can_finish: finish } = game;
    return { undo, redo, finish, resign: true }[gesture.move] ? gesture.move : undefined;
  }

  /**
   * Whether a tap only completes a gesture whose first tap has made the move already.
   * @param {Tap} tap
   */
  #isFollowThrough({ pile, card, again, at }) {
    const sent = this.#sentByOneTap;
    this.#sentByOneTap = undefined;
    // The card that a pair uncovers may be meant: it can be selected, though not moved.
    if (again && this.#lastTapMade) return !this.#lastTapMade.includes("+");
    if (!sent || at === null || written(sent.target) !== written(pile)) return false;
    return sent.card === card || at - sent.at < FOLLOW_THROUGH_MS;
  }

  /**
   * @param {Tap} tap
   * @param {Game} game
   */
  #tap(tap, game) {
    const { pile, card } = tap;
    const { sources } = this.traits;
    const selected = this.selected;
    const canHold = sources.includes(pile) && game.piles[pile].includes(card);
    const own = canHold ? choicesOf(game, tap) : [];
    this.selected = undefined;

    if (selected?.pile === pile && selected.card === card) return this.#secondTap(tap, own);
    if (selected && pile && selected.pile !== pile) {
      const choice = choiceOnto(choicesOf(game, selected), pile);
      if (choice) return choice.move;
      if (!own.length) return attempt(game, this.traits, selected.card, pile);
    }
    if (!canHold) return this.#fetch(pile, game);

    const { one_tap: oneTap } = this.preferences;
    if (oneTap && !selected && !tap.again && own.length === 1 && own[0].obvious) {
      this.#sentByOneTap = { card, target: own[0].target, at: tap.at ?? 0 };
      return own[0].move;
    }
    const isCovered = game.marks[pile]?.[1] === "covered";
    if (own.length || (!isCovered && (!oneTap || this.traits.pairs)))
      this.selected = { pile, card };
    else this.onRefusal(`The ${cardName(card)} ${isCovered ? "is covered" : "has no move"}.`, tap);
    return undefined;
  }

  /**
   * @param {Tap} tap
   * @param {Choice[]} choices
   */
  #secondTap({ again }, choices) {
    const obvious = choices.find((choice) => choice.obvious);
    if (again) return (obvious ?? (choices.length === 1 ? choices[0] : undefined))?.move;
    return this.preferences.one_tap ? obvious?.move : undefined;
  }

  /**
   * Where only one pile ever gives cards, a tap on a place is enough to bring its top card.
   * @param {string} pile
   * @param {Game} game
   */
  #fetch(pile, game) {
    const [source, ...others] = this.traits.sources;
    const card = game.piles[source].at(-1);
    if (others.length || !card || !this.traits.targets.includes(pile)) return undefined;
    return attempt(game, this.traits, card, pile);
  }

  /**
   * @param {Drop} drop
   * @param {Game} game
   */
  #drop(drop, game) {
    // Autoplay may have taken the card while the drop was waiting.
    if (!game.piles[drop.pile].includes(drop.card)) return undefined;
    const choices = choicesOf(game, drop);
    const choice = drop.onto.map((pile) => choiceOnto(choices, pile)).find(Boolean);
    return choice?.move ?? attempt(game, this.traits, drop.card, drop.onto[0]);
  }

  /** @param {Game} game */
  #turn(game) {
    if (game.marks.s?.[1] !== "spent") return game.piles.s?.length ? "draw" : "redeal";
    this.onRefusal("The stock is spent.");
    return undefined;
  }
}
