// The time spent on a document: that for which it was on screen, in whichever tab.

/** A longer gap between two ticks means that the computer slept. */
const LONGEST_TICK_SECONDS = 30;

export class Clock {
  /** @type {number | null} */
  #runningSince = null;
  #slot;

  /**
   * @param {number} seconds What the server knows of.
   * @param {import("./shelf.js").Slot<number>} slot Shares the time with other tabs, and with this one after a reload.
   */
  constructor(seconds, slot) {
    this.#slot = slot;
    this.seconds = Math.max(seconds, slot.read() ?? 0);
  }

  /**
   * @param {number} now In milliseconds.
   * @param {boolean} isOnScreen From now until the next tick.
   */
  tick(now, isOnScreen) {
    const passed = (now - (this.#runningSince ?? now)) / 1000;
    this.#runningSince = isOnScreen ? now : null;
    const shared = this.#slot.read() ?? 0;
    // Taking the larger, and not the sum, counts two windows that are open side by side once.
    this.seconds = Math.max(this.seconds + (passed > LONGEST_TICK_SECONDS ? 0 : passed), shared);
    if (this.seconds > shared) this.#slot.write(this.seconds);
  }

  /** The document is finished. */
  discard() {
    this.#runningSince = null;
    this.#slot.remove();
  }
}
