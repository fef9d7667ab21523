// The keyboard's place on the board. The board is one tab stop, and keeps focus as cards move.

/** @import { Board } from "../board/board.js" */
/** @import { Pile } from "../board/pile.js" */
/** @import { Spot } from "../board/types.js" */

export class Cursor {
  /** @type {Spot} */
  spot = { pile: "", index: -1 };
  /** @type {HTMLElement | undefined} */
  #element;
  #isOnTop = true;
  #hasFocus = false;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    document.addEventListener("focusin", ({ target }) => {
      const spot = board.spotOf(target);
      this.#hasFocus = spot !== undefined;
      if (spot && target !== this.#element) this.moveTo(spot);
    });
    document.addEventListener("pointerdown", () => (this.#hasFocus = false));
  }

  /** Piles as they are read: row by row, from the left. */
  get #piles() {
    const piles = [...this.board.piles.values()].filter((pile) => !pile.isGone);
    return piles.sort((one, other) => one.place.y - other.place.y || one.place.x - other.place.x);
  }

  /** @param {Spot} spot */
  moveTo(spot) {
    this.#hasFocus = true;
    this.#settle(spot);
  }

  /** After a drawing, in which the focused card may have left. */
  restore() {
    const pile = this.board.piles.get(this.spot.pile);
    if (!pile) this.#settle(this.board.top(this.#piles[0].id));
    else if (pile.isGone) this.#settle(this.board.top(this.#nearest(pile, this.#piles).id));
    else
      this.#settle(
        this.#isOnTop || !canRest(pile, this.spot.index) ? this.board.top(pile.id) : this.spot,
      );
  }

  /** @param {1 | -1} direction */
  sideways(direction) {
    const piles = this.#piles;
    const next = piles.findIndex(({ id }) => id === this.spot.pile) + direction;
    this.moveTo(this.board.top(piles[(next + piles.length) % piles.length].id));
  }

  /**
   * Along a fan, and from its end to the nearest pile that way.
   * @param {1 | -1} direction 1 is down
   */
  upright(direction) {
    const pile = this.board.piles.get(this.spot.pile);
    if (!pile) return;
    const index = this.spot.index + direction;
    if (canRest(pile, index)) return this.moveTo({ pile: pile.id, index });
    const beyond = this.#piles.filter(({ place }) => (place.y - pile.place.y) * direction > 0);
    this.moveTo(beyond.length ? this.board.top(this.#nearest(pile, beyond).id) : this.spot);
  }

  /** @param {Spot[]} spots goes to the one after the present one */
  cycle(spots) {
    const { pile, index } = this.spot;
    const present = spots.findIndex((spot) => spot.pile === pile && spot.index === index);
    if (spots.length) this.moveTo(spots[(present + 1) % spots.length]);
  }

  /**
   * @param {Pile} from
   * @param {Pile[]} piles
   */
  #nearest({ place: { x, y } }, piles) {
    const away = (/** @type {Pile} */ { place }) => Math.hypot(place.x - x, place.y - y);
    return piles.reduce((best, pile) => (away(pile) < away(best) ? pile : best));
  }

  /** @param {Spot} spot */
  #settle(spot) {
    const [left, element] = [this.#element, this.board.elementAt(spot)];
    if (!element) return;
    this.spot = spot;
    this.#isOnTop = spot.index === this.board.top(spot.pile).index;
    this.#element = element;
    element.tabIndex = 0;
    if (this.#hasFocus && document.activeElement !== element)
      element.focus({ preventScroll: true });
    if (left !== element) left?.removeAttribute("tabindex");
  }
}

/**
 * @param {Pile} pile
 * @param {number} index
 */
function canRest(pile, index) {
  return pile.cards[index]?.element.hasAttribute("aria-hidden") === false;
}
