// What a gesture on the cards means in a position.

import { FACE_DOWN } from "../board/names.js";
import { symbolOf } from "../common/card-symbols.js";
import { _ } from "../common/messages.js";
import { attempt, choiceOnto, choicesOf, comersTo, hasOneInSuit, hasOnePlace, illegal } from "./choices.js";
import { isPair, placeOf, turnRefusal, written } from "./choices.js";
import { pilesWith } from "./fits.js";
import { cardsHome } from "./forecast.js";

/** @import { Choice } from "./choices.js" */
/** @import { Drop, Gesture, Held, Move, Position, Preferences, Refusal } from "./types.js" */
/** @import { Tap, Traits, Turn } from "./types.js" */
/** @typedef {Move | Refusal | undefined} Reading nothing, if it only selects or lets go */

/**
 * A move that a tap made. If one tap chose the place, the player may yet name it or another.
 * @typedef {object} Tapped
 * @property {string} move
 * @property {number} at
 * @property {string} [place]
 * @property {(Choice & {isEqual: boolean})[]} [others]
 * @property {number} [home] how many cards the move leaves on the foundations
 */

// How long a player who taps a card and then its place may take between the two.
export const FOLLOW_THROUGH_MS = 1800;

const NOT_TURNED = _("Wait until the card has turned up.");

export class Interpreter {
  /** @type {Held | undefined} */
  selected;
  /** @type {string | undefined} an empty place that waits to be told which of its cards to fetch */
  asking;
  /** Whether the selection may be no more than the end of the move before. */
  #isTentative = false;
  /** @type {Tapped | undefined} */
  #lastTap;
  /** @type {string | undefined} the move of the hint that is showing */
  hinted;

  /**
   * @param {Traits} traits
   * @param {Partial<Preferences>} preferences
   */
  constructor(traits, preferences) {
    this.traits = traits;
    this.preferences = preferences;
  }

  /** Whether the player may be about to tap the place that a card has gone to already. */
  get expectsTap() {
    return this.#lastTap?.place !== undefined;
  }

  forget() {
    this.selected = this.asking = this.#lastTap = undefined;
  }

  /**
   * Whether a tap is the second half of a double click whose first half has made a move.
   * The card that a pair uncovers may be meant, though: it can be selected.
   * A second draw is meant too, but not a second row of cards.
   * @param {Gesture} gesture
   */
  isEcho(gesture) {
    if (gesture.kind === "turn") return Boolean(gesture.again) && this.traits.draw.length > 1;
    const tapped = this.#lastTap;
    return gesture.kind === "tap" && gesture.again && tapped !== undefined && !isPair(tapped.move);
  }

  /**
   * Whether a tap may only complete a gesture whose first tap has made the move already.
   * @param {Tap} tap
   */
  completes(tap) {
    return this.isEcho(tap) || this.#recent(tap.at)?.place === written(this.traits, tap.pile);
  }

  /**
   * Where a second tap can send the card that one tap has just moved.
   * @param {Position} position
   * @param {number | null} at
   */
  otherPlaces({ piles }, at) {
    const { others = [], home } = this.#recent(at) ?? {};
    // Not once cards have followed it by themselves.
    return others.length && cardsHome(piles, this.traits).length === home ? others : [];
  }

  /** @param {number | null} at */
  #recent(at) {
    const tapped = this.#lastTap;
    return tapped && at !== null && at - tapped.at < FOLLOW_THROUGH_MS ? tapped : undefined;
  }

  /**
   * Whether it is plain what a turn of the stock does. The passes that are left are not foreseen.
   * @param {Position} position
   */
  canTurn({ piles, effects }) {
    const [[stock, waste] = []] = this.traits.draw;
    if (effects || !stock || !waste) return effects !== undefined;
    return piles[stock].length > 0 || (this.traits.endless && piles[waste].length > 0);
  }

  /**
   * @param {Tap | Drop | Turn} gesture a turn only if `canTurn`
   * @param {Position} position
   * @returns {Reading}
   */
  read(gesture, position) {
    if (gesture.kind === "tap") return this.#tap(gesture, position);
    this.forget();
    if (gesture.kind === "turn") return this.#turn(position);
    return this.#place({ pile: gesture.pile, card: gesture.card }, gesture.onto, position);
  }

  /**
   * @param {Tap} tap
   * @param {Position} position
   * @returns {Reading}
   */
  #tap(tap, position) {
    const { traits, selected, asking } = this;
    const { pile, card } = tap;
    const held = { pile, card };
    const own = choicesOf(position, traits, card);
    const hinted = own.find(({ move }) => move === this.hinted && !isPair(move));
    const obvious = hinted ?? own.find((choice) => choice.obvious);
    const completes = !hinted && this.completes(tap);
    const hadChosen = selected !== undefined && !this.#isTentative;
    const redirect = hinted ? undefined : this.#redirect(tap, position, own.length > 0);
    this.forget();

    /**
     * @param {Reading} reading
     * @param {Partial<Tapped>} [more]
     */
    const noted = (reading, more) => {
      if (reading && "move" in reading)
        this.#lastTap = { move: reading.move, at: tap.at ?? 0, ...more };
      return reading;
    };

    if (redirect) return noted(redirect);
    if (pile === asking) return undefined;
    const asked = asking && choiceOnto(own, traits, asking);
    if (asked) return noted(asked);
    if (selected?.card === card) {
      const only = tap.again && own.length === 1 ? own[0] : undefined;
      return noted(tap.again || this.preferences.one_tap ? (obvious ?? only) : undefined);
    }
    if (selected && pile && selected.pile !== pile) {
      const reading = this.#place(selected, [pile], position);
      if ("move" in reading || (hadChosen && !own.length)) return noted(reading);
    }
    if (!own.length) return completes ? undefined : noted(this.#withoutMove(tap, position));

    // A tap that missed the selected card's place must not send another card off. But a card that
    // leaves by itself is no place for anything.
    const mayPlay = !tap.again && !completes && (!hadChosen || traits.pairs);
    const { one_tap: oneTap, always_obvious: always } = this.preferences;
    // A key has no second tap, and a game without undo no second thoughts: both choose first.
    const canRedirect = tap.at !== null && traits.undo;
    const isPlain =
      hasOnePlace(position.piles, traits, held, own) ||
      (canRedirect && (hinted || hasOneInSuit(position.piles, traits, held, own)));
    if (obvious && mayPlay && (always || (oneTap && isPlain))) {
      return noted(obvious, this.#afterOneTap(position, obvious, canRedirect ? own : []));
    }
    this.selected = held;
    this.#isTentative = completes;
    return undefined;
  }

  /**
   * @param {Position} position before the move
   * @param {Choice} chosen
   * @param {Choice[]} choices
   * @returns {Partial<Tapped>}
   */
  #afterOneTap({ piles }, chosen, choices) {
    const { traits } = this;
    const place = written(traits, chosen.target);
    const kind = placeOf(piles, traits, chosen.target);
    const others = choices
      .filter((choice) => choice !== chosen && !isPair(choice.move))
      .map((choice) => ({ ...choice, isEqual: placeOf(piles, traits, choice.target) === kind }));
    return { place, others, home: cardsHome(piles, traits).length + Number(traits.roles[chosen.target] === "foundation") };
  }

  /**
   * @param {Tap} tap
   * @param {Position} position
   * @param {boolean} hasMove whether the tapped card has a move of its own
   * @returns {Move | undefined} the last tap's move, if this one names another place for it
   */
  #redirect({ pile, card, at }, position, hasMove) {
    const choice = pile && choiceOnto(this.otherPlaces(position, at), this.traits, pile);
    if (!choice) return undefined;
    const meansCard = this.preferences.always_obvious || card !== position.piles[pile].at(-1);
    if (hasMove && meansCard) return undefined;
    return { move: choice.move, target: choice.target, replaces: this.#lastTap?.move };
  }

  /**
   * @param {Tap} tap
   * @param {Position} position
   * @returns {Reading}
   */
  #withoutMove({ pile, card }, position) {
    // Where only one pile ever gives cards, a tap on a place is enough to bring its top card.
    const [source, ...others] = this.traits.sources;
    const top = position.piles[source].at(-1);
    if (top && !others.length && this.traits.targets.includes(pile)) {
      return this.#place({ pile: source, card: top }, [pile], position);
    }
    if (!card) return pile && this.traits.fetches ? this.#fetch(pile, position) : undefined;
    if (card === FACE_DOWN) return { message: _("That card is face down.") };
    const named = { card: symbolOf(card) };
    const isCovered = position.marks[pile]?.[1] === "covered";
    const message = isCovered ? _("The {card} is covered.", named) : _("The {card} has no move.", named);
    return { message, held: { pile, card }, about: { card } };
  }

  /**
   * @param {string} pile an empty one
   * @param {Position} position
   * @returns {Reading}
   */
  #fetch(pile, position) {
    const comers = comersTo(position, this.traits, pile);
    if (comers.length > 1) return void (this.asking = pile);
    return comers[0]?.choice ?? { message: _("Nothing fits to the right of a King or of an empty place.") };
  }

  /**
   * @param {Held} held
   * @param {string[]} onto
   * @param {Position} position
   * @returns {Move | Refusal}
   */
  #place(held, onto, position) {
    const { traits } = this;
    const { piles, effects } = position;
    const choices = choicesOf(position, traits, held.card);
    const choice = onto.map((pile) => choiceOnto(choices, traits, pile)).find(Boolean);
    if (choice) return choice;
    const isTurning = traits.targets.includes(onto[0]) && piles[onto[0]].at(-1) === FACE_DOWN;
    if (!effects && (isTurning || held.card === FACE_DOWN)) return { message: NOT_TURNED, held };
    return { ...illegal(attempt(piles, traits, held.card, onto[0])), held };
  }

  /**
   * @param {Position} position
   * @returns {Reading}
   */
  #turn(position) {
    const [stock] = pilesWith(this.traits, "stock");
    const move = position.piles[stock]?.length ? "draw" : "redeal";
    return turnRefusal(position, this.traits, move) ?? { move };
  }
}
