// Draws any game from its layouts, and animates from one position to the next. It knows no rules
// and takes no input. Its element needs a size of its own, and the page needs css/board.css.

import { inChosenFaces } from "../common/sprite.js";
import { Annotations } from "./annotations.js";
import { Card, prefersStillness } from "./card.js";
import { departureOf, finishedRun, flyOff, slide, SLIDE, stagger } from "./flights.js";
import { plan } from "./geometry.js";
import { withDefaults } from "./layouts.js";
import { match } from "./matching.js";
import { cardsOf, FACE_DOWN, faceOf } from "./names.js";
import { Pile } from "./pile.js";
import { snap } from "./snapping.js";

/** @import { CardSize } from "./geometry.js" */
/** @import { Arrow, Layout, Look, Role, Roles, Spot, View } from "./types.js" */
/** @typedef {[source: string, target: string, ...rest: unknown[]]} Shift */

const DEAL_FRAMES = 32;
// Lifting the top card of a stack shows the next one.
const SHOWING_DEPTH = 2;

export class Board {
  /** @type {Map<string, Pile>} */
  piles = new Map();
  /** @type {CardSize} */
  cardSize = { width: 0, height: 0, deck: "card" };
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
  #annotations = new Annotations();
  /** @type {(Arrow & {spots: Spot[]})[]} */
  #arrows = [];
  /** @type {Spot[]} */
  #marked = [];

  /**
   * @param {HTMLElement} element
   * @param {{layouts: Layout[], roles: Roles, sprite: string, playable?: boolean}
   *   & Partial<Look>} options
   *   `sprite` is the address of cards.svg; `playable` presents the cards as buttons
   */
  constructor(element, { layouts, roles, sprite, playable = false, ...look }) {
    this.element = element;
    this.layouts = layouts.map(withDefaults);
    this.roles = roles;
    this.sprite = sprite;
    this.playable = playable;
    const { back = "lattice", largePrint } = document.documentElement.dataset;
    const plain = { mirrored: false, fannedOut: false, stockBelow: false };
    this.#look = { back, largePrint: largePrint === "true", ...plain, ...look };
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

  /**
   * The first pile that has a role.
   * @param {Role} role
   */
  pileOf(role) {
    return [...this.piles.values()].find((pile) => pile.role === role);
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
    const runs = [...this.piles.values()]
      .filter(({ role }) => moving && role === "foundation")
      .map(({ cards }) => finishedRun(cards, arrivals))
      .filter((run) => run.length);
    const inRuns = new Set(runs.flat());
    const others = arrivals.filter((from) => !inRuns.has(from));
    const delays = stagger(others, within);
    for (const from of before) {
      const { card } = from;
      const hasArrived = card.pile !== from.pile;
      if (card.isHeld && !hasArrived) continue;
      if (card.isHeld) card.hold();
      if (!hasArrived && rested.get(card) === `${card.x} ${card.y}`) continue;
      if (inRuns.has(from)) continue;
      // Cards that wait their turn keep the order in which they lay.
      const layer = delays.size ? from.index : card.index;
      if (moving) slide(from, delays.get(card) ?? 0, hasArrived ? layer : undefined);
      else card.land();
    }
    const { height } = this.cardSize;
    const flights = runs.map((run) => flyOff(run, 0.3 * height, this.#size.height - height));
    const arrived = arrivals.map(({ card }) => card);
    for (const card of this.cards) {
      const flipAfter = delays.get(card) ?? 0;
      this.#paint(card, moving ? { flipAfter, isMoving: arrived.includes(card) } : {});
    }
    if (arrived.length) this.highlight("last", arrived);
    this.#drawAnnotations();
    this.onDraw();
    if (!moving || !arrivals.length) return 0;
    return Math.max(SLIDE.duration + Math.max(0, ...delays.values()), ...flights);
  }

  /**
   * Draws the first position, with its cards flying out from the stock.
   * @param {View} view
   */
  deal(view) {
    if (prefersStillness()) return void this.show(view);
    this.#view = view;
    this.#arrange(view);
    const stock = this.pileOf("stock");
    const { x, y } = stock?.place ?? {
      x: (this.#size.width - this.cardSize.width) / 2,
      y: this.#size.height - this.cardSize.height,
    };
    const waiting = this.cards.filter((card) => card.pile !== stock?.id);
    waiting.sort((one, other) => one.index - other.index);
    for (const card of waiting) card.body.hidden = true;
    for (const card of stock?.cards ?? []) this.#paint(card);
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
   * @param {"last" | "hinted" | "mistaken" | "marked" | "selected" | "target" | "waiting"} kind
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
   */
  markMove(move, kind = "hinted") {
    this.highlight(kind, this.#spotsOf(move ?? "", kind, move?.split("-")[1]));
  }

  /**
   * Marks a move, with an arrow from its card to its place and the reason beside it.
   * @param {string | null} move none takes the hint away
   * @param {Shift[]} [shifts]
   * @param {string} [reason]
   */
  showHint(move, shifts = [], reason = "") {
    const target = move?.includes("-") ? shifts[0]?.[1] : "";
    this.annotate(move ? [{ move, target, label: reason }] : []);
  }

  /**
   * Draws moves of the position shown as arrows, and marks cards. The labels cover none of those.
   * @param {Arrow[]} arrows none takes everything away
   * @param {string[]} [cards] those that are not in sight go unmarked
   */
  annotate(arrows, cards = []) {
    this.#arrows = arrows.map((arrow) => {
      const target = arrow.target ?? arrow.move.split("-")[1];
      return { ...arrow, spots: this.#spotsOf(arrow.move, "hinted", target) };
    });
    this.#marked = this.cards.filter(({ text, depth }) => !depth && cards.includes(text));
    const ends = (/** @type {boolean} */ ofMistakes) =>
      this.#arrows.flatMap(({ isMistake = false, spots }) => (isMistake === ofMistakes ? spots : []));
    this.highlight("hinted", ends(false));
    this.highlight("mistaken", ends(true));
    this.highlight("marked", this.#marked);
    this.#drawAnnotations();
  }

  /**
   * @param {string} move
   * @param {"last" | "hinted"} kind
   * @param {string} [target]
   * @returns {Spot[]}
   */
  #spotsOf(move, kind, target) {
    const [stock, waste] = [this.pileOf("stock"), this.pileOf("waste")];
    if (stock && (move === "draw" || move === "redeal")) {
      if (kind === "last" && move === "draw" && waste) return [this.top(waste.id)];
      const turned = stock.place.slot.handle ? { pile: stock.id, index: -1 } : this.top(stock.id);
      return target ? [turned, this.top(target)] : [turned];
    }
    const named = cardsOf(move);
    const spots = this.cards.filter((card) => named.includes(card.text));
    const isPlaced = kind === "hinted" && target && this.piles.has(target);
    return isPlaced ? [...spots, this.top(target)] : spots;
  }

  #drawAnnotations() {
    if (!this.#arrows.length) return this.#annotations.element.remove();
    const boxesAt = (/** @type {Spot[]} */ spots) =>
      spots.flatMap(({ pile, index }) => {
        const drawn = this.piles.get(pile);
        return drawn?.cards[index] ?? drawn?.box ?? [];
      });
    const arrows = this.#arrows.map((arrow) => ({ ...arrow, ends: boxesAt(arrow.spots) }));
    const piles = [...this.piles.values()].flatMap(({ cards, box }) => (cards.length ? box : []));
    this.#annotations.draw(this.element, arrows, boxesAt(this.#marked), piles);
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

  /**
   * What a press was meant for. A finger that just misses a card that can move gets that card.
   * @param {PointerEvent} event
   * @param {(spot: Spot) => boolean} canMove
   * @returns {Spot | undefined}
   */
  spotNear({ target, pointerType, clientX, clientY }, canMove) {
    const pressed = this.spotOf(target);
    if (pointerType !== "touch" || pressed?.index === -1) return pressed;
    const { left, top } = this.element.getBoundingClientRect();
    const touched = pressed && this.piles.get(pressed.pile)?.cards[pressed.index];
    const meant = snap({ x: clientX - left, y: clientY - top }, touched, this.cards, canMove);
    return meant ? { pile: meant.pile, index: meant.index } : pressed;
  }

  /** @param {View} view */
  #arrange(view) {
    // The window's shape, not the board's, which an introduction above it changes.
    const look = { ...this.#look, isUpright: innerHeight > innerWidth };
    const { card: size, places } = plan(this, view.piles, this.#size, look);
    const drawn = Object.fromEntries([...this.piles].map(([id, pile]) => [id, pile.cards]));
    const { matched, unused } = match(drawn, view.piles, () => new Card());
    for (const card of unused) card.element.remove();
    this.cardSize = size;
    this.element.style.setProperty("--card-width", `${size.width}px`);
    this.element.classList.toggle("mirrored", this.#look.mirrored);
    this.element.dataset.deck = size.deck;

    const guests = new Map(Object.entries(view.slots).map(([pile, slot]) => [slot, pile]));
    const piles = places.map((place) => {
      const id = guests.get(place.slot.pile) ?? place.slot.pile;
      const ariaRole = this.playable ? "button" : "img";
      const pile = this.piles.get(id) ?? new Pile(id, this.roles[id], place, ariaRole);
      this.piles.set(id, pile);
      pile.place = place;
      matched[id].forEach((card, index) => (card.text = view.piles[id][index]));
      pile.lay(matched[id], view.marks[id] ?? ["", ""], view.dimmed?.[id] ?? 0, size);
      return pile;
    });
    const order = piles.map((pile) => pile.id).join();
    if (order !== this.#order) this.element.replaceChildren(...piles.map((pile) => pile.element));
    this.#order = order;
  }

  get #back() {
    return `${inChosenFaces(this.sprite)}#back-${this.#look.back}`;
  }

  /**
   * @param {Card} card
   * @param {{flipAfter?: number, isMoving?: boolean}} [how]
   */
  #paint(card, { flipAfter, isMoving = false } = {}) {
    const isFaceUp = card.text !== FACE_DOWN && this.piles.get(card.pile)?.state !== "closed";
    const { deck, width } = this.cardSize;
    // A large index fills the card's width, so one that is covered from the side has its own.
    const isInArc = deck === "compact" && this.piles.get(card.pile)?.place.slot.fan === "arc";
    const isNarrow = (deck === "large" || isInArc) && card.width < width;
    const face = `${inChosenFaces(this.sprite)}#${isNarrow ? "narrow" : deck}-${faceOf(card.text)}`;
    const href = isFaceUp ? face : this.#back;
    const canShow = isMoving || card.depth < SHOWING_DEPTH;
    card.paint(href, isFaceUp, canShow, canShow ? flipAfter : undefined);
  }
}
