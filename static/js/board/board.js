// Draws any game from its layouts, and animates from one position to the next. It knows no rules
// and takes no input. Its element needs a size of its own, and the page needs css/board.css.

import { Card, prefersStillness } from "./card.js";
import { plan } from "./geometry.js";
import { match } from "./matching.js";
import { cardsOf, FACE_DOWN } from "./names.js";
import { Pile } from "./pile.js";

/** @import { Layout, Spot, View } from "./types.js" */
/** @typedef {{card: Card, x: number, y: number, pile: string, index: number}} Departure */

/**
 * @typedef {object} Look
 * @property {string} back
 * @property {boolean} mirrored
 * @property {boolean} fannedOut whether `peek` piles are spread
 */

const COMPACT_BELOW = 62;
const SLIDE = { duration: 230, easing: "cubic-bezier(0.2, 0.75, 0.3, 1)" };
const LONGEST_GAP_MS = 70;
const DEAL_FRAMES = 32;
// Lifting the top card of a stack shows the next one.
const SHOWING_DEPTH = 2;

export class Board {
  /** @type {Map<string, Pile>} */
  piles = new Map();
  cardSize = { width: 0, height: 0 };
  /** Called after each drawing, those for a new size too. */
  onDraw = () => {};
  /** @type {View | undefined} */
  #view;
  #size;
  #look;
  #order = "";
  #dealing = 0;
  /** @type {Map<string, HTMLElement[]>} */
  #highlighted = new Map();

  /**
   * @param {HTMLElement} element
   * @param {{layouts: Layout[], sprite: string, playable?: boolean} & Partial<Look>} options
   *   `sprite` is the address of cards.svg; `playable` presents the cards as buttons
   */
  constructor(element, { layouts, sprite, playable = false, ...look }) {
    this.element = element;
    this.layouts = layouts;
    this.sprite = sprite;
    this.playable = playable;
    const back = document.documentElement.dataset.back ?? "lattice";
    this.#look = { back, mirrored: false, fannedOut: false, ...look };
    element.classList.add("board");
    this.#size = { width: element.clientWidth, height: element.clientHeight };
    new ResizeObserver(() => {
      const { clientWidth: width, clientHeight: height } = element;
      if (width === this.#size.width && height === this.#size.height) return;
      this.#size = { width, height };
      if (this.#view) this.show(this.#view, { animate: false });
    }).observe(element);
  }

  get cards() {
    return [...this.piles.values()].flatMap((pile) => pile.cards);
  }

  /** @param {Partial<Look>} changes */
  restyle(changes) {
    Object.assign(this.#look, changes);
    if (this.#view) this.show(this.#view);
  }

  /**
   * Draws a position, and marks the cards that have changed pile as the last move.
   * @param {View} view
   * @param {{animate?: boolean, within?: number}} [options] cards that go different ways set
   *   off one after another, all `within` so many milliseconds
   * @returns {number} milliseconds until the cards are at rest
   */
  show(view, { animate = true, within = 280 } = {}) {
    const moving = animate && this.#view !== undefined && !prefersStillness();
    const before = this.cards.map(departureOf);
    const rested = new Map(this.cards.map((card) => [card, `${card.x} ${card.y}`]));
    cancelAnimationFrame(this.#dealing);
    this.#view = view;
    this.#arrange(view);

    const arrivals = before.filter(({ card, pile }) => card.pile !== pile);
    const delays = stagger(arrivals, within);
    for (const from of before) {
      const { card } = from;
      const hasArrived = card.pile !== from.pile;
      if (card.isHeld && !hasArrived) continue;
      if (card.isHeld) card.hold();
      if (!hasArrived && rested.get(card) === `${card.x} ${card.y}`) continue;
      // Cards that wait their turn keep the order in which they lay.
      const layer = delays.size ? from.index : card.index;
      if (moving) slide(from, delays.get(card) ?? 0, hasArrived ? layer : undefined);
      else card.land();
    }
    const arrived = arrivals.map(({ card }) => card);
    for (const card of this.cards) {
      const flipAfter = delays.get(card) ?? 0;
      this.#paint(card, moving ? { flipAfter, isMoving: arrived.includes(card) } : {});
    }
    if (arrived.length) this.highlight("last", arrived);
    this.onDraw();
    return moving && arrivals.length ? SLIDE.duration + Math.max(0, ...delays.values()) : 0;
  }

  /**
   * Draws the first position, with its cards flying out from the stock.
   * @param {View} view
   */
  deal(view) {
    if (prefersStillness()) return void this.show(view);
    this.#view = view;
    this.#arrange(view);
    const { x, y } = this.piles.get("s")?.place ?? {
      x: (this.#size.width - this.cardSize.width) / 2,
      y: this.#size.height - this.cardSize.height,
    };
    const waiting = this.cards.filter((card) => card.pile !== "s");
    waiting.sort((one, other) => one.index - other.index);
    for (const card of waiting) card.body.hidden = true;
    for (const card of this.piles.get("s")?.cards ?? []) this.#paint(card);
    this.onDraw();

    // A few cards a frame: building all their pictures at once would stall a slow phone.
    const handful = Math.ceil(waiting.length / DEAL_FRAMES);
    const dealSome = () => {
      for (const card of waiting.splice(0, handful)) {
        this.#paint(card, { isMoving: true });
        // Turning takes a second picture and two more animations, too much for a whole deck.
        if (handful === 1) card.flipFrom(this.#back, 0);
        slide({ card, x, y }, 0, card.index);
      }
      if (waiting.length) this.#dealing = requestAnimationFrame(dealSome);
    };
    this.#dealing = requestAnimationFrame(dealSome);
  }

  /** Gives buried cards their pictures too, before they are moved by other means than `show`. */
  paintAll() {
    for (const card of this.cards) this.#paint(card, { isMoving: true });
  }

  /**
   * Lets go of held cards. Those that are still in their pile slide back.
   * @param {Card[]} cards
   */
  release(cards) {
    for (const from of cards.filter((card) => card.isHeld).map(departureOf)) {
      from.card.hold();
      if (!prefersStillness()) slide(from, 0, from.index);
    }
  }

  /**
   * Gives a class to these spots and takes it from all others.
   * @param {"last" | "hinted" | "selected" | "target" | "waiting"} kind
   * @param {Spot[]} spots
   */
  highlight(kind, spots) {
    const elements = spots.flatMap((spot) => this.elementAt(spot) ?? []);
    for (const element of this.#highlighted.get(kind) ?? []) {
      if (!elements.includes(element)) element.classList.remove(kind);
    }
    for (const element of elements) element.classList.add(kind);
    this.#highlighted.set(kind, elements);
  }

  /**
   * Marks a move by its text: as `hinted` before it is made, or as the `last` one after.
   * @param {string | null} move
   * @param {"last" | "hinted"} [kind]
   * @param {string} [target] the pile that it goes to, where the text says only `f`
   */
  markMove(move, kind = "hinted", target = move?.split("-")[1]) {
    const named = cardsOf(move ?? "");
    /** @type {Spot[]} */
    const spots = this.cards.filter((card) => named.includes(card.text));
    const stock = this.piles.get("s");
    if (stock && (move === "draw" || move === "redeal")) {
      if (kind === "last" && move === "draw" && this.piles.has("w")) spots.push(this.top("w"));
      else spots.push(stock.place.slot.handle ? { pile: "s", index: -1 } : this.top("s"));
    } else if (kind === "hinted" && target && this.piles.has(target)) spots.push(this.top(target));
    this.highlight(kind, spots);
  }

  /**
   * @param {string} pile
   * @returns {Spot}
   */
  top(pile) {
    return { pile, index: (this.piles.get(pile)?.cards.length ?? 0) - 1 };
  }

  /** @param {Spot} spot */
  elementAt({ pile, index }) {
    const drawn = this.piles.get(pile);
    return index < 0 ? drawn?.base : drawn?.cards[index]?.element;
  }

  /**
   * @param {EventTarget | null} target
   * @returns {Spot | undefined}
   */
  spotOf(target) {
    if (!(target instanceof Node)) return undefined;
    const pile = [...this.piles.values()].find(({ element }) => element.contains(target));
    if (!pile) return undefined;
    const index = pile.cards.findIndex(({ element }) => element.contains(target));
    return pile.cards[index]?.depth ? this.top(pile.id) : { pile: pile.id, index };
  }

  /** @param {View} view */
  #arrange(view) {
    const { card: size, places } = plan(this.layouts, view.piles, this.#size, this.#look);
    const drawn = Object.fromEntries([...this.piles].map(([id, pile]) => [id, pile.cards]));
    const { matched, unused } = match(drawn, view.piles, () => new Card());
    for (const card of unused) card.element.remove();
    this.cardSize = size;
    this.element.style.setProperty("--card-width", `${size.width}px`);
    this.element.classList.toggle("mirrored", this.#look.mirrored);

    const guests = new Map(Object.entries(view.slots).map(([pile, slot]) => [slot, pile]));
    const piles = places.map((place) => {
      const id = guests.get(place.slot.pile) ?? place.slot.pile;
      const pile = this.piles.get(id) ?? new Pile(id, place, this.playable ? "button" : "img");
      this.piles.set(id, pile);
      pile.place = place;
      matched[id].forEach((card, index) => (card.text = view.piles[id][index]));
      pile.lay(matched[id], view.marks[id] ?? ["", ""], size);
      return pile;
    });
    const order = piles.map((pile) => pile.id).join();
    if (order !== this.#order) this.element.replaceChildren(...piles.map((pile) => pile.element));
    this.#order = order;
  }

  get #back() {
    return `${this.sprite}#back-${this.#look.back}`;
  }

  /**
   * @param {Card} card
   * @param {{flipAfter?: number, isMoving?: boolean}} [how]
   */
  #paint(card, { flipAfter, isMoving = false } = {}) {
    const isFaceUp = card.text !== FACE_DOWN && this.piles.get(card.pile)?.state !== "closed";
    const style = this.cardSize.width < COMPACT_BELOW ? "compact" : "card";
    const href = isFaceUp ? `${this.sprite}#${style}-${card.text}` : this.#back;
    const canShow = isMoving || card.depth < SHOWING_DEPTH;
    card.paint(href, isFaceUp, canShow, canShow ? flipAfter : undefined);
  }
}

/**
 * @param {Card} card
 * @returns {Departure}
 */
function departureOf(card) {
  return { card, ...card.seenAt, pile: card.pile, index: card.index };
}

/**
 * @param {{card: Card, x: number, y: number}} from
 * @param {number} delay
 * @param {number | undefined} layer
 */
function slide({ card, x, y }, delay, layer) {
  const path = [
    { transform: `translate(${x - card.x}px, ${y - card.y}px)` },
    { transform: "none" },
  ];
  card.travel(path, { ...SLIDE, delay }, layer);
}

/**
 * Each card's delay, lowest in its new pile first. A run that goes one way has none.
 * @param {Departure[]} arrivals
 * @param {number} within
 * @returns {Map<Card, number>}
 */
function stagger(arrivals, within) {
  if (new Set(arrivals.map(({ card, pile }) => `${pile} ${card.pile}`)).size < 2) return new Map();
  const gap = Math.min(LONGEST_GAP_MS, within / arrivals.length);
  const cards = arrivals.map(({ card }) => card).sort((one, other) => one.index - other.index);
  return new Map(cards.map((card, turn) => [card, turn * gap]));
}
