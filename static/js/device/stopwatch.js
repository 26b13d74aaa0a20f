// The time that a game has been played. It runs only while it is told to.

/** A longer silence between two readings is the device asleep, which no event may announce. */
const LONGEST_GAP_MS = 10_000;

export class Stopwatch {
  #ms = 0;
  /** @type {number | null} */
  #readAt = null;
  #now;

  constructor(now = () => performance.now()) {
    this.#now = now;
  }

  /** Whole seconds. While it runs, it must be read every second or so. */
  get seconds() {
    if (this.#readAt !== null) {
      const gap = this.#now() - this.#readAt;
      this.#ms += gap < LONGEST_GAP_MS ? gap : 0;
      this.#readAt += gap;
    }
    return Math.floor(this.#ms / 1000);
  }

  /** @param {number} seconds What another tab or device has counted, if that is more. */
  catchUp(seconds) {
    if (seconds > this.seconds) this.#ms = seconds * 1000;
  }

  /** @param {boolean} running */
  run(running) {
    this.catchUp(0);
    this.#readAt = running ? (this.#readAt ?? this.#now()) : null;
  }
}
