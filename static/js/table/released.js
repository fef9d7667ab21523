// What the first release left waiting in a browser: gestures, most of them not yet read as moves.
// They cannot be shown ahead, so each is read when the server has come to its position.

import { Interpreter } from "./interpreter.js";

/** @import { Game, Move, Traits } from "./types.js" */

/**
 * @param {Traits} traits
 * @returns {(moves: Move[], game: Game) => Move[]} the same queue, with its first gesture read
 */
export function readReleased(traits) {
  // In that release one tap never chose between equal places, and a second never moved it on.
  const interpreter = new Interpreter({ ...traits, equal: [], undo: false }, { one_tap: true });

  /**
   * @param {Move} entry
   * @param {Game} game
   * @returns {string | null | undefined} null if it is refused
   */
  function read({ move, gesture }, game) {
    if (gesture.kind === "command") {
      /** @type {Record<string, boolean>} */
      const applies = {
        undo: game.can_undo,
        redo: game.can_redo,
        finish: game.can_finish,
        resign: true,
      };
      return applies[gesture.move] ? gesture.move : undefined;
    }
    if (gesture.kind === "tap" && !move && interpreter.completes(gesture)) {
      interpreter.forget();
      return undefined;
    }
    const reading = interpreter.read(gesture, game);
    if (move) return move in game.effects ? move : null;
    return reading && ("move" in reading ? reading.move : null);
  }

  return (moves, game) => {
    const rest = [...moves];
    while (rest[0]?.gesture && !rest[0].sent) {
      const move = read(rest[0], game);
      if (move) return [{ ...rest[0], move, sent: true }, ...rest.slice(1)];
      // An undo right behind a refused move was meant for that move.
      rest.splice(0, move === null && rest[1]?.gesture.move === "undo" ? 2 : 1);
    }
    return rest;
  };
}
