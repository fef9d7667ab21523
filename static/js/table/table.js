// Joins the board to the game: input goes in, and every change is drawn and spoken.

import { Board } from "../board/board.js";
import { symbolOf } from "../common/card-symbols.js";
import { _, formatList } from "../common/messages.js";
import { byId } from "./dom.js";
import { Input } from "./input.js";
import { FOLLOW_THROUGH_MS } from "./interpreter.js";
import { sendLeftovers } from "./leftovers.js";
import { announce, describeChange, hush, say } from "./messages.js";
import { MoveQueue } from "./move-queue.js";
import { holdGame } from "./open-games.js";
import { hushRefusal, showRefusal } from "./refusals.js";
import { Session } from "./session.js";
import { lookOf } from "./settings.js";
import { playSound, soundOfChange } from "./sounds.js";
import { Surface } from "./surface.js";

/** @import { Hint } from "./advice.js" */
/** @import { Transport } from "./transport.js" */
/** @import { Game, Gesture, Held, Position, Setup } from "./types.js" */

const FINISH_MS = 1600;

export class Table extends Surface {
  /** @type {((game: Game, before: Game) => void)[]} called after every change */
  watchers = [];
  /** When the cards that are now moving will be at rest, by `performance.now()`. */
  restsAt = 0;
  /** @type {Hint | undefined} the one for the position on screen */
  hint;
  /** Whether hints follow the solver's win, and so know every card. */
  showsWay = false;
  /** @type {Held | string | undefined} */
  #announced;
  #seen;
  #fading = 0;

  /**
   * @param {Setup} setup
   * @param {Transport} transport
   */
  constructor({ game, layouts, roles, sprite, traits, preferences }, transport) {
    const options = { layouts, roles, sprite, playable: true, ...lookOf(preferences) };
    super(new Board(byId("board"), options), traits, preferences, game);
    this.preferences = preferences;
    this.queue = new MoveQueue(game, traits);
    this.session = new Session(this.queue, transport);
    this.input = new Input(this.session, this.interpreter);
    this.#seen = game;
    this.input.onChange = () => this.#update();
    this.input.onRefusal = (refusal) => void showRefusal(this, refusal);
  }

  /** The game as the server has it. */
  get game() {
    return this.queue.game;
  }

  start() {
    const { game, board, session } = this;
    if (game.version === 0) board.deal(game);
    else board.show(game);
    board.markMove(game.last_move, "last");
    holdGame(() => this.game.id);
    void session.resume();
    const sendOthers = () => sendLeftovers((problem) => say(problem, "upset"));
    void sendOthers();
    addEventListener("online", sendOthers);
    // Ahead of need, so that Undo works should the connection go.
    if (game.can_undo || game.can_redo) void session.loadSteps();
    this.#update();
  }

  /** @param {Gesture} gesture */
  enter(gesture) {
    hushRefusal();
    this.input.enter(gesture);
  }

  /** @param {string} pile */
  canLift(pile) {
    return this.game.status === "playing" && super.canLift(pile);
  }

  /** @param {Hint} hint a tap on its card will make its move */
  showHint(hint) {
    const { move, reason, why, cards, isExplained } = hint;
    this.hint = hint;
    if (move) {
      this.interpreter.forget();
      this.interpreter.hinted = move;
      const target = move.includes("-") ? this.game.effects[move].shifts[0]?.[1] : "";
      const label = isExplained ? `${reason}\n${why}` : reason;
      this.board.annotate([{ move, target, label }], isExplained ? cards : []);
    }
    this.#update();
  }

  /** @param {boolean} showsWay */
  setShowsWay(showsWay) {
    this.showsWay = showsWay;
    this.#dropHint();
    this.#update();
  }

  /** @param {import("./sounds.js").Sound} name */
  sound(name) {
    if (this.preferences.sound) playSound(name);
  }

  #update() {
    const { game, board } = this;
    const before = this.#seen;
    this.#seen = game;
    this.#draw();
    this.light();
    if (game.version !== before.version) {
      this.#dropHint();
      announce(describeChange(board, before, game));
    }
    for (const watcher of this.watchers) watcher(game, before);
  }

  #dropHint() {
    this.hint = this.interpreter.hinted = undefined;
    this.board.annotate([]);
    hush("hint");
  }

  #draw() {
    const [was, now] = [this.position, this.queue.position];
    this.position = now;
    if (signatureOf(was) === signatureOf(now)) return;
    this.#dropHint();
    const pace = this.game.status === "won" ? { within: FINISH_MS } : {};
    const restsAt = performance.now() + this.board.show(now, pace);
    this.restsAt = Math.max(this.restsAt, restsAt);
    const sound = soundOfChange(was.piles, now.piles, this.traits.roles);
    if (sound) this.sound(sound);
  }

  /** While a second tap can send the card elsewhere. Places that are just as good stay dark. */
  #otherPlaces() {
    const others = this.interpreter.otherPlaces(this.position, Date.now());
    clearTimeout(this.#fading);
    if (others.length) this.#fading = setTimeout(() => this.light(), FOLLOW_THROUGH_MS / 10);
    return others.flatMap(({ target, isEqual }) => (isEqual ? [] : this.board.top(target)));
  }

  light() {
    const { board } = this;
    const { selected, asking } = this.interpreter;
    const targets = super.light(this.#otherPlaces());
    const stock = board.pileOf("stock");
    const isTurning = this.input.waiting.some(({ gesture }) => gesture.kind === "turn");
    const waiting = isTurning && stock ? [board.top(stock.id)] : [];
    board.highlight("waiting", waiting);
    if (selected && selected !== this.#announced) {
      const places = targets.map(({ pile }) => board.piles.get(pile)?.name).join(", ");
      // Translators: spoken. The places are a list of undeclined names, such as "column 3, cell 1".
      announce(_("{card} selected. It can go to {places}.", { card: symbolOf(selected.card), places }));
    }
    if (asking && asking !== this.#announced) {
      const cards = targets.map(({ pile }) => symbolOf(this.position.piles[pile][0]));
      // Translators: spoken. The cards that fit an empty place, as in "2♣, 2♦, 2♥ or 2♠".
      announce(_("Choose {cards}.", { cards: formatList(cards, "disjunction") }));
    }
    this.#announced = selected ?? asking;
    return targets;
  }
}

/** @param {Position} position */
const signatureOf = ({ piles, marks, dimmed }) =>
  // The page and the stream list the piles in different orders.
  JSON.stringify([piles, marks, dimmed].map((byPile) => Object.entries(byPile ?? {}).sort()));
