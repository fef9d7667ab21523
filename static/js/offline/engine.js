// Asks the worker that runs the rules. A refusal is thrown as the API's would be.

import { ApiError } from "../common/api.js";
import { _ } from "../common/messages.js";
import { changeProfile, profile } from "./profile.js";

// Pyodide does not report a failure to compile its WebAssembly: it only never starts.
const GIVE_UP_MS = 90_000;
const BROKEN = _("The rules would not start in this browser. Your games are kept.");

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<{failure: string}> | undefined} */
  #crash;

  /** @param {string} url of the worker. It changes whenever the Python does. */
  constructor(url) {
    this.url = url;
  }

  /** The one that this page was made for. */
  static ofPage() {
    return new Engine(document.querySelector("meta[name=engine]")?.getAttribute("content") ?? "");
  }

  start() {
    if (this.#worker) return this.#worker;
    const worker = (this.#worker = new Worker(this.url, { type: "module" }));
    this.#crash = new Promise((resolve) => {
      worker.onerror = ({ message }) => resolve({ failure: message ?? "It did not load." });
    });
    return worker;
  }

  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  /**
   * @param {string} operation a method of `Engine` in app/offline/engine.py
   * @param {object} given its arguments
   * @returns {Promise<any>}
   */
  async ask(operation, given) {
    const { port1, port2 } = new MessageChannel();
    const worker = this.start();
    worker.postMessage(JSON.stringify({ operation, ...given }), [port2]);
    let timer = 0;
    const reply = new Promise((resolve) => {
      port1.onmessage = ({ data }) => resolve(data);
      timer = setTimeout(resolve, GIVE_UP_MS, { failure: "It took too long." });
    });
    const { answer, failure } = await Promise.race([reply, this.#crash]);
    clearTimeout(timer);
    port1.close();
    if (failure !== undefined) {
      console.error(`The engine failed at ${operation}: ${failure}`);
      if (worker === this.#worker) this.stop();
      throw new ApiError(503, { error: { code: "engine", message: BROKEN } }, 5);
    }
    const body = JSON.parse(answer);
    if (body.error) throw new ApiError(body.game ? 409 : 422, body);
    return body;
  }

  /** The first start is slow, and leaves a snapshot for all later ones. Have it over with. */
  async prepare() {
    if (profile().prepared === this.url) return;
    await this.ask("variant", { game: "klondike", options: [] }).finally(() => this.stop());
    changeProfile({ prepared: this.url });
  }
}
