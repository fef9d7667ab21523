// The game as the server has it, and the moves on screen that the server has not stored yet.
// Every one of them that is legal gets stored: a move goes back only if its position refuses it.

import { cardsOf, FACE_DOWN } from "../board/names.js";
import { symbolOf } from "../common/card-symbols.js";
import { _, ngettext } from "../common/messages.js";
import { choicesOf, illegal, isPair, isSameMove, isStep, pileOf, turnRefusal } from "./choices.js";
import { after, cardsHome } from "./forecast.js";
import { readReleased } from "./released.js";
import { Trail } from "./trail.js";

/** @import { Game, Move, Position, Refusal, Steps, Traits } from "./types.js" */

/** @param {number} count */
function wentBack(count) {
  if (count > 1) return ngettext("{count} move went back.", "{count} moves went back.", count);
  return count ? _("The move went back.") : "";
}

export class MoveQueue {
  /** @type {Move[]} oldest first */
  moves = [];
  /** @type {(refusal?: Refusal) => void} the position has changed, and not by the player's move */
  onUpset = () => {};
  #trail;
  /** @type {(Move | null)[]} for each undo, the waiting move that it withdrew, if it did */
  #undone = [];
  #readReleased;

  /**
   * @param {Game} game
   * @param {Traits} traits
   */
  constructor(game, traits) {
    this.game = game;
    this.traits = traits;
    this.#trail = Trail.around(game);
    this.#readReleased = readReleased(traits);
  }

  /** The position to draw: the server's, with the waiting moves laid over it. */
  get position() {
    return this.#foresee().position;
  }

  /** Whether some moves cannot be shown, because an earlier release left them as gestures. */
  get hasUnshown() {
    return this.moves.some(({ gesture }) => gesture);
  }

  /**
   * @param {"undo" | "redo"} step
   * @returns {"known" | "unknown" | "none"} what there is to show for it
   */
  outlook(step) {
    if (!this.traits.undo) return "none";
    if (step === "undo" ? this.#canWithdraw(step) : this.#undone.at(-1)) return "known";
    const leadsTo = this.#foresee().trail.peek(step);
    return leadsTo || this.#canWithdraw(step) ? "known" : leadsTo === null ? "unknown" : "none";
  }

  /** @param {Move} move one that the position offers; an undo or a redo if its outlook is known */
  add(move) {
    const step = move.move;
    const withdrawn = step === "redo" && this.#undone.pop();
    if (withdrawn) this.moves.push(withdrawn);
    else if (step !== "undo" && step !== "redo") {
      this.#undone = [];
      const last = this.moves.at(-1);
      const replaced = move.replaces && last && !last.sent ? this.moves.pop() : move;
      this.moves.push(this.#asSeen({ ...move, replaces: replaced?.replaces }));
    } else {
      const last = this.#canWithdraw(step) ? this.moves.pop() : undefined;
      if (!last)
        this.moves.push({ move: step, leadsTo: this.#foresee().trail.peek(step) ?? undefined });
      if (step === "undo") this.#undone.push(last ?? null);
    }
  }

  /** @param {Move[]} moves left waiting by an earlier page, in this very state of the game */
  restore(moves) {
    this.moves = moves.map((move, index) => ({ ...move, sent: index === 0 && !move.gesture }));
    this.#check();
  }

  /**
   * Whether autoplay has run after the first move, though later ones were made without it.
   * @param {Game} game the answer to that move
   */
  isOvertakenBy(game) {
    const [{ move, hold, replaces }, next] = this.moves;
    const automatic = game.moves - this.game.moves - (replaces ? 0 : 1);
    return next !== undefined && !hold && !isStep(move) && automatic > 0;
  }

  /** @param {Game} game the answer to the first move */
  confirm(game) {
    const first = this.moves.shift();
    if (first && !first.replaces) this.#trail.step(this.game, first.move);
    this.#trail.trim(game);
    this.game = game;
    this.#check();
  }

  /** @param {Game} game a state that is not the answer to a move */
  adopt(game) {
    const count = game.version - this.game.version;
    const isOurs = count === 0 || this.#leadsTo(game, count);
    this.game = game;
    if (count) this.#trail = Trail.around(game);
    if (isOurs) {
      this.moves.splice(0, count);
      return this.#check();
    }
    const isNews = this.moves.length > 0 && game.status === "playing";
    this.sendBack(isNews ? { message: _("The table has caught up with another device.") } : undefined);
  }

  /** @param {Steps} steps */
  learn(steps) {
    if (steps.version === this.game.version) this.#trail = Trail.of(steps);
  }

  /** @param {Refusal} refusal the server's, of the first move */
  refuse(refusal) {
    const [first] = this.moves;
    if (first?.replaces) {
      // The long way to the same position.
      const undo = { move: "undo", leadsTo: this.#trail.peek("undo") ?? undefined };
      this.moves.splice(0, 1, undo, { move: first.move, target: first.target });
    } else if (this.hasUnshown) this.sendBack(refusal);
    else this.#check(refusal);
  }

  /**
   * Forgets every waiting move: each was meant for a position that will not come about.
   * @param {Refusal} [refusal]
   */
  sendBack(refusal) {
    const outcome = wentBack(this.moves.length);
    this.moves = [];
    this.#undone = [];
    this.onUpset(refusal && { ...refusal, outcome });
  }

  /**
   * An undo takes a waiting move away again, and a redo a waiting undo, unless that has been sent.
   * @param {"undo" | "redo"} step
   */
  #canWithdraw(step) {
    const last = this.moves.at(-1);
    if (!last || last.sent || last.replaces) return false;
    return (last.move === "undo") === (step === "redo");
  }

  /**
   * Notes what the player sees of a move, so that it is never stored with another meaning.
   * @param {Move} move
   * @returns {Move}
   */
  #asSeen({ move, target, replaces }) {
    if (!target) return { move };
    const { piles } = this.position;
    const isBuilt = !isPair(move) && !["foundation", "discard"].includes(this.traits.roles[target]);
    const onto = isBuilt ? (piles[target].at(-1) ?? "") : undefined;
    return { move, target, onto, from: pileOf(piles, cardsOf(move)[0]), replaces };
  }

  /**
   * Whether the first moves give this state: another page of this browser may have sent them.
   * @param {Game} game
   * @param {number} count
   */
  #leadsTo(game, count) {
    const last = this.moves[count - 1];
    if (!last || last.gesture || !isSameMove(last.move, game.last_move)) return false;
    const home = cardsHome(game.piles, this.traits);
    return Object.entries(this.#foresee(count).position.piles).every(([pile, cards]) =>
      cards.every((card) => card === FACE_DOWN || [...game.piles[pile], ...home].includes(card)),
    );
  }

  /** @param {number} [count] of the waiting moves; all by default */
  #foresee(count) {
    const trail = new Trail(this.#trail);
    /** @type {Position} */
    let position = this.game;
    for (const move of this.moves.slice(0, count)) {
      if (move.gesture) break;
      position = this.#advance(trail, position, move);
    }
    return { position, trail };
  }

  /**
   * @param {Trail} trail
   * @param {Position} position
   * @param {Move} move
   */
  #advance(trail, position, move) {
    const known = move.replaces ? undefined : (trail.step(position, move.move) ?? move.leadsTo);
    return known ?? (isStep(move.move) ? position : after(position, this.traits, move));
  }

  /**
   * Lays the waiting moves over the server's position again, and drops those that no longer fit.
   * @param {Refusal} [refusal] of the first move
   */
  #check(refusal) {
    const { game, traits } = this;
    const rest = game.status === "playing" ? this.#readReleased(this.moves, game) : [];
    const trail = new Trail(this.#trail);
    /** @type {Position} */
    let position = game;
    /** @type {Refusal[]} */
    const refusals = [];
    this.moves = [];
    for (let move; (move = rest.shift()); refusal = undefined) {
      if (move.gesture) {
        this.moves.push(move, ...rest);
        break;
      }
      refusal ??= objection(position, traits, move);
      if (!refusal) {
        this.moves.push(move);
        position = this.#advance(trail, position, move);
        continue;
      }
      this.#undone = [];
      // A move that was replaced or undone since is no loss.
      const isReplaced = rest[0]?.replaces !== undefined;
      if (isReplaced) rest[0].replaces = undefined;
      if (rest[0]?.move === "undo" && !isStep(move.move)) rest.shift();
      else if (!isReplaced && !isMade(position, traits, move)) refusals.push(refusal);
    }
    if (refusals.length) this.onUpset({ ...refusals[0], outcome: wentBack(refusals.length) });
  }
}

/**
 * Whether autoplay has made a move already. That cannot be held back in a puzzle.
 * @param {Position} position
 * @param {Traits} traits
 * @param {Move} move
 */
const isMade = ({ piles }, traits, { move }) =>
  move.endsWith("-f") && cardsHome(piles, traits).includes(cardsOf(move)[0]);

/**
 * Why a position does not allow a move as the player saw it, if it does not.
 * @param {Position} position
 * @param {Traits} traits
 * @param {Move} move its `target` is brought up to date, since twins share a foundation's name
 * @returns {Refusal | undefined}
 */
function objection(position, traits, move) {
  if (isStep(move.move) || move.replaces) return undefined;
  const [card] = cardsOf(move.move);
  if (!card) return turnRefusal(position, traits, move.move);
  const { piles } = position;
  const isHome = (/** @type {string} */ pile) => traits.roles[pile] === "foundation";
  if (move.from && !isHome(move.from) && isHome(pileOf(piles, card) ?? "")) {
    return { message: _("The {card} has gone to its foundation.", { card: symbolOf(card) }) };
  }
  const choice = choicesOf(position, traits, card).find((each) => isSameMove(each.move, move.move));
  if (!choice) return illegal(move.move);
  if (move.onto !== undefined && move.onto !== (piles[choice.target].at(-1) ?? "")) {
    return { message: _("The cards changed under the {card}.", { card: symbolOf(card) }) };
  }
  Object.assign(move, { move: choice.move, target: choice.target });
  return undefined;
}
