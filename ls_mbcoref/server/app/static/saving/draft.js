// Which work on a document is the newest: the server's, this tab's, or what a closed tab left in the browser.
//
// Each version of the work has a random stamp. A lineage lists the stamps from the last one that the server confirmed
// to the newest. The server takes a version only if its own stamp is in that version's lineage. With [a, b, c] it
// takes c over a, and over b, whose confirmation may have been lost, but not over another tab's x.

/**
 * @typedef {object[]} Result Label Studio's list of regions.
 * @typedef {{lineage: string[], result: Result}} Version
 */

/** `crypto.randomUUID` is missing on a page that is served by plain HTTP. */
const newStamp = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
const stampOf = (/** @type {Version} */ version) => version.lineage[version.lineage.length - 1];

export class Draft {
  /** What the server has not confirmed yet. @type {Version | null} */
  unsent = null;
  /** Whether `unsent` would outlast this tab. */
  isShelved = false;
  /** Work from a closed tab, which the server's work does not lead to. @type {Version | null} */
  rival = null;
  #confirmed;
  #slot;
  /** The stamp that this tab last saw on the shelf. Any other is news from another tab. @type {string | null} */
  #shelved;

  /**
   * @param {string} stamp That of the server's work.
   * @param {import("./shelf.js").Slot<Version>} slot
   */
  constructor(stamp, slot) {
    this.#confirmed = stamp;
    this.#slot = slot;
    const left = slot.read();
    this.#shelved = left && stampOf(left);
    if (!left || this.#shelved === stamp) {
      slot.remove();
    } else if (left.lineage.includes(stamp)) {
      this.unsent = left;
      this.isShelved = true;
    } else {
      this.rival = left;
    }
  }

  get lineage() {
    return this.unsent?.lineage ?? [this.#confirmed];
  }

  /** Whether another tab of this browser holds newer work that it could not send. */
  get isOvertaken() {
    const left = this.#slot.read();
    return left !== null && stampOf(left) !== this.#shelved;
  }

  /** @param {Result} result */
  change(result) {
    const version = { lineage: [...this.lineage, newStamp()], result };
    this.unsent = version;
    this.isShelved = !this.isOvertaken && this.#slot.write(version);
    if (this.isShelved) this.#shelved = stampOf(version);
    return version;
  }

  /**
   * The server has this version. There may have been changes since it was sent.
   * @param {Version} version
   */
  confirm(version) {
    const place = this.lineage.indexOf(stampOf(version));
    if (!this.unsent || place < 0) return;
    this.#confirmed = stampOf(version);
    this.unsent = { ...this.unsent, lineage: this.lineage.slice(place) };
    if (this.lineage.length === 1) this.discard();
  }

  /**
   * The annotator chose this result over all other work, of which the server's has `stamp`.
   * @param {Result} result
   * @param {string} [stamp]
   */
  overrule(result, stamp = this.#confirmed) {
    const left = this.#slot.read();
    this.#shelved = left && stampOf(left);
    this.unsent = { lineage: [stamp, ...(left?.lineage ?? []), ...this.lineage], result };
    return this.change(result);
  }

  /** Takes this tab's work off the shelf, so that it is not offered again. */
  discard() {
    if (!this.isOvertaken) this.#slot.remove();
    this.isShelved = false;
    this.unsent = null;
  }
}
