// Runs a timeline: play, pause, step and seek.

/** @import { Timeline } from "./timeline.js" */

/** Sends `change` whenever the timeline, the moment or the playing changes. */
export class Playback extends EventTarget {
  /** @type {Timeline} */
  timeline = [];
  index = 0;
  speed = 1;
  playing = false;
  /** Whether the last change was a single step, which is worth animating. */
  stepped = false;
  #timer = 0;

  get moment() {
    return this.timeline[this.index];
  }

  get last() {
    return this.timeline.length - 1;
  }

  /**
   * @param {Timeline} timeline
   * @param {number} [index]
   * @param {boolean} [isStep] whether it is one step on from what is shown
   */
  load(timeline, index = 0, isStep = false) {
    this.timeline = timeline;
    this.index = index - Number(isStep);
    this.seek(index);
  }

  /**
   * Pauses at a moment.
   * @param {number} index
   */
  seek(index) {
    this.#go(index, false);
  }

  toggle() {
    this.#go(!this.playing && this.index === this.last ? 0 : this.index, !this.playing);
  }

  /**
   * @param {number} wanted
   * @param {boolean} playing
   */
  #go(wanted, playing) {
    const index = Math.max(0, Math.min(this.last, wanted));
    this.stepped = Math.abs(index - this.index) === 1;
    this.index = index;
    this.playing = playing && index < this.last;
    clearTimeout(this.#timer);
    if (this.playing) {
      const pause = this.timeline[index + 1].pause / this.speed;
      this.#timer = setTimeout(() => this.#go(index + 1, true), pause);
    }
    this.dispatchEvent(new Event("change"));
  }
}
