// The table's transport for a game that this browser holds a copy of. The table only ever shows the
// copy. While the server has all of it, requests go there and the copy follows; otherwise the
// engine answers them, and the copy is uploaded as soon as it can be.

import { ApiError } from "../common/api.js";
import { _ } from "../common/messages.js";
import { Transport } from "../table/transport.js";
import { addressOf, change, deal, openGame, optionList, record, start } from "./games.js";
import { ANSWER_MS, call, isServerInReach, isServerLost, loseServer } from "./server.js";
import { isWaiting, watchGames } from "./store.js";
import { refreshCopy, sync, syncs } from "./sync.js";

/** @import { Game } from "../table/types.js" */
/** @import { Engine } from "./engine.js" */
/** @import { LocalGame } from "./types.js" */

/** @returns {Promise<never>} */
function needsServer() {
  const message = _("That needs the server. Try again once the game is saved there.");
  return Promise.reject(new ApiError(409, { error: { code: "needs_server", message } }));
}

export class CopyTransport extends Transport {
  #localId;
  #engine;
  #report;
  #isWaiting = false;
  /** Of the game that follows this one, if that was dealt here. */
  #nextAddress = "";
  #hasGivenSteps = false;
  /** @type {Promise<unknown>} its own news from the server must not overtake it */
  #latestMove = Promise.resolve();

  /**
   * @param {LocalGame} copy
   * @param {Engine} engine
   * @param {(problem: string) => void} report hears why a move must wait, if not for the network
   */
  constructor(copy, engine, report) {
    super(copy.storedAs);
    this.#localId = copy.id;
    this.#engine = engine;
    this.#report = report;
  }

  get seemsOnline() {
    return true;
  }

  get isStoredRemotely() {
    return !this.#isWaiting;
  }

  /** @returns {Promise<Game>} */
  async read() {
    const copy = await this.#copy();
    if (!copy) return super.read();
    const isCurrent = copy.engine === this.#engine.url;
    return this.#named(isCurrent ? copy.shown : (await this.#look(copy, "read")).game);
  }

  /**
   * Brings the copy up to a state that the server has shown.
   * @param {Game} game
   */
  async catchUp(game) {
    await this.#latestMove.catch(() => {});
    const copy = await this.#copy();
    if (!copy || (await record(this.#engine, copy.id, { game }))) return;
    if (isWaiting(copy) || isServerLost()) await sync();
    else if (game.version >= copy.shown.version) await refreshCopy(copy, this.#engine.url);
  }

  /** @type {Transport["move"]} */
  move(move, version, more) {
    const request = { move, version, ...more };
    return (this.#latestMove = this.#either(
      async (copy) => {
        if (!copy) return super.move(move, version, more);
        const path = `/games/${this.id}/moves`;
        const answer = await call("POST", path, request, "entries", ANSWER_MS.move);
        await record(this.#engine, copy.id, answer);
        return answer.game;
      },
      // Should the server have made it all the same, both logs get the same entry.
      async () => (await this.#change("move", request)).game,
    ));
  }

  /** @type {Transport["setAutoplay"]} */
  async setAutoplay(autoplay) {
    // It is asked again and again while the settings wait for the server.
    const game = await this.read();
    if (game.autoplay === autoplay) return game;
    await this.#either(
      async () => this.catchUp(await super.setAutoplay(autoplay)),
      async () => void (await this.#change("set_autoplay", { autoplay })),
    );
    return this.read();
  }

  /** The few that are stored do at first. The table asks again when it needs more. */
  async steps() {
    const { steps, engine } = (await this.#copy()) ?? {};
    const isEnough = !this.#hasGivenSteps && steps && engine === this.#engine.url;
    this.#hasGivenSteps = true;
    return isEnough ? steps : this.#either(() => super.steps(), (copy) => this.#look(copy, "steps"));
  }

  /** @type {Transport["explain"]} */
  explain(about) {
    return this.#either(() => super.explain(about), (copy) => this.#look(copy, "explain", about));
  }

  /** @type {Transport["ask"]} */
  ask(question, showWait) {
    const remotely = async () => {
      const answer = await super.ask(question, showWait);
      // The copy must count the hint too.
      void super.read().then((game) => this.catchUp(game)).catch(() => {});
      return answer;
    };
    const hint = async () => (await this.#change("hint")).advice;
    return this.#either(remotely, question === "hint" ? hint : needsServer);
  }

  challenge() {
    return this.#either(() => super.challenge(), needsServer);
  }

  /**
   * With a network, the next game is a ranked one.
   * @type {Transport["deal"]}
   */
  async deal(wanted, showWait) {
    this.#nextAddress = "";
    try {
      if (isServerInReach()) return await super.deal(wanted, showWait);
    } catch (error) {
      if (!(error instanceof ApiError) || error.status) throw error;
    }
    const options = optionList(wanted.options);
    const { dealt, address } = await deal(this.#engine, { ...wanted, options });
    this.#nextAddress = address;
    return dealt.shown;
  }

  restart() {
    this.#nextAddress = "";
    return this.#either(
      () => super.restart(),
      async ({ kept, shown: { status, version, autoplay } }) => {
        const { game, options, seed, asked_level, from_link } = kept;
        const again = await start(this.#engine, { game, options, seed, autoplay, asked_level, from_link });
        if (status === "playing") await this.move("resign", version);
        this.#nextAddress = addressOf(again);
        return again.shown;
      },
    );
  }

  /** @param {Game} game */
  addressOf(game) {
    return this.#nextAddress || super.addressOf(game);
  }

  /** @type {Transport["follow"]} */
  follow(receive, onRefused) {
    let followed = "";
    let stopStream = () => {};
    /** @param {Game} game */
    const hear = async (game) => ((await this.#copy()) ? this.catchUp(game) : receive(game));
    const show = async () => {
      receive(await this.read());
      const isKnown = (await this.#copy())?.uploaded !== 0;
      if (!isKnown || followed === this.id) return;
      followed = this.id;
      stopStream();
      stopStream = super.follow((game) => void hear(game).catch(sync), () => void sync());
    };
    const refresh = () => void show().catch(onRefused);
    const stopWatching = watchGames((id) => id === this.#localId && refresh());
    // Somebody else may be signed in by now.
    syncs.addEventListener("synced", refresh);
    refresh();
    return () => {
      syncs.removeEventListener("synced", refresh);
      stopWatching();
      stopStream();
    };
  }

  /** Without one, this is an ordinary transport. */
  async #copy() {
    const copy = await openGame(this.#localId);
    this.id = copy?.storedAs ?? this.id;
    this.#isWaiting = copy !== undefined && isWaiting(copy);
    return copy;
  }

  /**
   * The table knows a game by its id on the server, which changes if it splits.
   * @param {Game} game
   */
  #named(game) {
    return { ...game, id: this.id };
  }

  /**
   * @template T
   * @param {(copy: LocalGame | undefined) => Promise<T>} remotely
   * @param {(copy: LocalGame) => Promise<T>} locally
   */
  async #either(remotely, locally) {
    const copy = await this.#copy();
    if (!copy) return remotely(copy);
    if (isWaiting(copy) || isServerLost()) return locally(copy);
    try {
      return await remotely(copy);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.passing) {
        loseServer();
        void sync();
      } else if (error.body?.game || [401, 403, 404].includes(error.status)) {
        // The copy is behind, or ahead of a restored server, or its player has gone.
        await sync();
      } else throw error;
      return locally((await this.#copy()) ?? copy);
    }
  }

  /**
   * @param {LocalGame} copy
   * @param {string} operation
   * @param {object} [given]
   */
  #look({ kept }, operation, given) {
    return this.#engine.ask(operation, { kept, ...given });
  }

  /**
   * @param {string} operation
   * @param {object} [given]
   */
  async #change(operation, given) {
    try {
      const answer = await change(this.#engine, this.#localId, operation, given);
      await this.#copy();
      if (!isServerLost()) void sync();
      return { ...answer, game: this.#named(answer.game) };
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.body?.game) error.body.game = this.#named(error.body.game);
      // The table keeps the move and tries again, but knows no other cause than the network.
      if (error.passing && error.status) this.#report(error.message);
      throw error;
    }
  }
}
