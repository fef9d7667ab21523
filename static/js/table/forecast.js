// What the table will look like once the server has answered, as far as that can be told.

import { FACE_DOWN } from "../board/names.js";

/** @import { View } from "../board/types.js" */
/** @import { Pending } from "./outbox.js" */
/** @import { Drop, Game, Shift, Traits } from "./types.js" */

export class Forecast {
  /** @type {{past: View[], future: View[]}} positions that undo and redo lead to */
  #trail = { past: [], future: [] };
  /** @type {Shift[]} what the fullest draw so far did */
  #draw = [];

  /** @param {Traits} traits */
  constructor(traits) {
    this.traits = traits;
  }

  /**
   * @param {Game} game
   * @param {Game} [before] the game that this table's own move was made in
   */
  learn(game, before) {
    const draw = game.effects.draw?.shifts;
    if (draw && draw[0][2] >= (this.#draw[0]?.[2] ?? 0)) this.#draw = draw;
    if (before) step(this.#trail, before, game.last_move ?? "");
    else this.#trail = { past: [], future: [] };
  }

  /**
   * @param {Game} game
   * @param {Pending[]} queue
   * @returns {View}
   */
  after(game, queue) {
    const trail = { past: [...this.#trail.past], future: [...this.#trail.future] };
    /** @type {View} */
    let view = game;
    for (const { gesture, move, restored } of queue) {
      if (restored) break;
      const command = gesture.kind === "command" ? gesture.move : "";
      if (command === "undo" || command === "redo") {
        view = step(trail, view, command) ?? view;
        continue;
      }
      const effect = move ? game.effects[move] : undefined;
      let shifts = effect?.shifts ?? [];
      if (!move && gesture.kind === "turn") shifts = this.#draw;
      if (!move && gesture.kind === "drop") shifts = this.#guess(view, gesture);
      if (move && !effect) continue;
      // A tap that is still to be read may or may not be a move, so no later undo can be foretold.
      if (gesture.kind === "tap" && !move) trail.past = [];
      else step(trail, view, "");
      view = effect?.piles ? { ...view, piles: effect.piles } : shifted(view, shifts);
    }
    return view;
  }

  /**
   * A dropped card stays where it was put until the server says otherwise.
   * @param {View} view
   * @param {Drop} drop
   * @returns {Shift[]}
   */
  #guess({ piles }, { pile, card, onto: [target] }) {
    const { targets, pairs } = this.traits;
    const index = piles[pile].lastIndexOf(card);
    if (index < 0) return [];
    if (targets.includes(target)) return [[pile, target, piles[pile].length - index, false]];
    return pairs ? [pile, target].map((source) => [source, targets[0], 1, false]) : [];
  }
}

/**
 * Records a move on the trail.
 * @param {{past: View[], future: View[]}} trail
 * @param {View} from
 * @param {string} move
 * @returns {View | undefined} where an undo or a redo leads, if this table has been there
 */
function step(trail, from, move) {
  if (move === "undo") {
    trail.future.push(from);
    return trail.past.pop();
  }
  trail.past.push({ piles: from.piles, marks: from.marks, slots: from.slots });
  if (move === "redo") return trail.future.pop();
  trail.future = [];
  return undefined;
}

/**
 * @param {View} view
 * @param {Shift[]} shifts
 * @returns {View}
 */
function shifted(view, shifts) {
  const piles = { ...view.piles };
  for (const [source, target, count, reversed] of shifts) {
    const cards = piles[source].slice(-count);
    if (reversed) cards.reverse();
    piles[source] = piles[source].slice(0, -count);
    piles[target] = [...piles[target], ...(target === "s" ? cards.map(() => FACE_DOWN) : cards)];
  }
  return { piles, marks: view.marks, slots: view.slots };
}
