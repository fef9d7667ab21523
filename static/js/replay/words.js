// A logged move in words.

import { describeMove } from "../board/names.js";
import { _, ngettext } from "../common/messages.js";

/** @import { Board } from "../board/board.js" */

/** @type {Record<string, string>} */
const PLAIN = {
  // Translators: the first entry in a list of moves, as are the next two: the cards as they were dealt.
  "": _("The deal"),
  position: _("Position"),
  "side-line": _("As the game stood"),
};

/**
 * @param {import("./timeline.js").Frame} frame
 * @param {{board: Board, ending: string}} table `ending` says why the game was ended
 */
export function inWords({ move: entry, source }, { board, ending }) {
  const words = entry.split(" ");
  const automatic = words.filter((word) => word.endsWith("*")).length;
  const move = words[0].endsWith("*") ? "" : words[0];
  const own = move === "resign" ? ending : (PLAIN[move] ?? describeMove(board, move, undefined, source));
  if (!automatic) return own;
  // Translators: an entry in a list of moves. The move is like "7♥ to column 3".
  return ngettext("{move}. {count} card went up by itself", "{move}. {count} cards went up by themselves", automatic, { move: own });
}
