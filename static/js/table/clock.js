// Time by the server's clock, so that a device that is set wrong still shows it right.

export class Clock {
  #offset;

  /** @param {number} servedAt the server's time when it made the page */
  constructor(servedAt) {
    const [load] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    const pageAge = load ? performance.now() - load.responseStart : 0;
    this.#offset = servedAt + pageAge - Date.now();
  }

  get now() {
    return Date.now() + this.#offset;
  }

  /** @param {import("./types.js").Game} game */
  secondsPlayed({ seconds, clock }) {
    if (!clock) return seconds;
    return seconds + Math.max(0, Math.min(this.now, clock.until) - clock.since) / 1000;
  }

  /** @param {() => void} tick is called now, and often enough for a display of seconds */
  drive(tick) {
    tick();
    setInterval(tick, 250);
  }
}
