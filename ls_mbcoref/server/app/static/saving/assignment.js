// One document in an annotator's hands, from its arrival until the server has it as submitted or skipped.
import { Draft } from "./draft.js";
import { ask, hideBanner, showBanner, statusLine } from "./notices.js";
import { isInTrouble, leave, plainFetch, signed, untilAnswered } from "./server.js";
import { slot } from "./shelf.js";

const SEND_MS = 400;
const RETRY_MS = 3000;
const KEEPALIVE_BYTES = 60_000;
const WAYS_BACK = { submitted: "Reopen the last document", skipped: "Go back to the skipped document" };

/**
 * @typedef {import("./draft.js").Result} Result
 * @typedef {import("./draft.js").Version} Version
 * @typedef {import("./server.js").Body} Body
 * @typedef {object} Terms What the server says about saving this document.
 * @property {string} key It names the annotator's work on this very text, and nothing else.
 * @property {string} stamp
 * @property {number} seconds
 * @property {boolean} reopened
 * @property {(keyof typeof WAYS_BACK)[]} ways_back
 */

export class Assignment {
  /** A submission or a skip is on its way, or has arrived. It carries the newest work itself. */
  isClosing = false;
  /** @type {Promise<void> | null} */
  #sending = null;
  /** @type {Promise<void> | null} */
  #settling = null;
  #failure = "";

  /**
   * @param {{id: number, project: number, allow_skip: boolean}} task
   * @param {Terms} terms
   * @param {import("./clock.js").Clock} clock
   */
  constructor({ id, project, allow_skip }, terms, clock) {
    this.maySkip = allow_skip;
    this.id = id;
    this.project = project;
    this.terms = terms;
    this.clock = clock;
    this.draft = new Draft(terms.stamp, slot(`work:${terms.key}`));
    const offers = terms.ways_back.map((to) => ({ label: WAYS_BACK[to], act: () => this.#goBack(to) }));
    this.status = statusLine(...offers);
    if (terms.reopened) this.status.element.prepend("Reopened: submit to keep your changes, or skip to drop them.");
    if (this.draft.rival) this.#offerRival(this.draft.rival);
    if (terms.stamp && !terms.reopened) this.status.show("Saved");
    this.#sendSoon();
  }

  /** What a banner adds while the server takes no answers. */
  get fate() {
    if (!this.draft.unsent) return "Your answers so far are saved.";
    return this.draft.isShelved
      ? "Your answers are kept in this browser, even if you close the page."
      : "Your latest answers are not saved, so keep this page open.";
  }

  /** Whether closing the page may lose answers. */
  get isAtRisk() {
    return this.draft.unsent !== null && (!this.draft.isShelved || isInTrouble());
  }

  /** @param {Result} result */
  change(result) {
    if (this.isClosing) return;
    if (this.draft.rival) hideBanner();
    this.draft.rival = null;
    this.draft.change(result);
    this.#sendSoon();
  }

  /** Sends what it can in a request that outlives the page. */
  sendLastWord() {
    if (this.isClosing) return;
    const whole = this.#request(this.draft.isOvertaken ? null : this.draft.unsent);
    const request = new Blob([whole.body]).size < KEEPALIVE_BYTES ? whole : this.#request(null);
    plainFetch(this.#draftsAddress, signed({ ...request, keepalive: true })).catch(() => {});
  }

  /**
   * Submits or skips.
   * @param {string} address
   * @param {{result: Result}} fields As the editor would have sent them.
   */
  async close(address, fields) {
    this.isClosing = true;
    this.draft.change(fields.result);
    for (;;) {
      if (this.draft.isOvertaken) await this.#settle({ reason: "stale" });
      const request = this.#request(this.draft.unsent, fields);
      const answer = await untilAnswered(address, () => request);
      if (answer.reply.ok) {
        this.draft.discard();
        return answer;
      }
      if (!isConflict(answer)) {
        this.isClosing = false;
        this.#sendSoon();
        return answer;
      }
      await this.#settle(answer.body);
    }
  }

  get #draftsAddress() {
    return `/api/tasks/${this.id}/drafts`;
  }

  /**
   * @param {Version | null} version Without one, only the time is sent.
   * @param {object} [fields]
   */
  #request(version, fields = {}) {
    const body = JSON.stringify({ ...fields, ...version, key: this.terms.key, lead_time: this.clock.seconds });
    return { method: "POST", headers: { "Content-Type": "application/json" }, body };
  }

  #sendSoon() {
    if (!this.draft.unsent) return;
    this.status.show("Not saved yet");
    this.#sending ??= this.#sendAll();
  }

  async #sendAll() {
    for (let delay = SEND_MS; this.draft.unsent && !this.isClosing; ) {
      await new Promise((resolve) => setTimeout(resolve, delay));
      if (!this.isClosing) delay = (await this.#send()) ? SEND_MS : RETRY_MS;
    }
    this.#sending = null;
    if (!this.draft.unsent) this.status.show("Saved");
  }

  /** Resolves to false if the server failed. */
  async #send() {
    if (this.draft.isOvertaken) await this.#settle({ reason: "stale" });
    let sent = this.draft.unsent;
    const answer = await untilAnswered(this.#draftsAddress, () => this.#request((sent = this.draft.unsent)));
    if (this.isClosing || !sent) return true;
    if (answer.reply.ok) {
      this.draft.confirm(sent);
      hideBanner(this.#failure);
    } else if (!isConflict(answer)) {
      showBanner((this.#failure = `The server could not save your answers. ${this.fate}`));
      return false;
    } else if (!this.draft.lineage.includes(answer.body.stamp ?? "none")) {
      // Were the server's stamp one of ours, a later request of this tab would only have overtaken this one.
      await this.#settle(answer.body);
    }
    return true;
  }

  /**
   * Resolves only if the annotator keeps this tab's answers.
   * @param {Body} refusal
   */
  #settle(refusal) {
    return (this.#settling ??= this.#askAbout(refusal).finally(() => (this.#settling = null)));
  }

  /** @param {Body} refusal */
  async #askAbout({ reason, detail, stamp }) {
    const result = this.draft.unsent?.result ?? [];
    this.draft.discard(); // A tab that is closed at the question must not leave its work to replace the newer.
    if (reason === "stale") {
      const text = "This document has newer answers from another tab or device, so the changes in this tab were not saved.";
      if (await ask("This tab is out of date", text, "Show the newer answers", "Replace them with this tab's")) {
        return void this.draft.overrule(result, stamp);
      }
    } else {
      await ask("Not saved", reason && detail ? detail : "This document is no longer yours.", "Go on");
    }
    this.isClosing = true;
    await leave();
  }

  /** @param {Version} rival */
  #offerRival(rival) {
    const useThem = () => {
      this.draft.overrule(rival.result);
      this.isClosing = true;
      leave();
    };
    const forgetThem = () => {
      this.draft.discard();
      hideBanner();
    };
    showBanner(
      "These are your answers from another tab or device. This browser has others, which never reached the server.",
      { label: "Use those instead", act: useThem },
      { label: "Forget those", act: forgetThem },
    );
  }

  /** @param {string} to */
  async #goBack(to) {
    await this.#sending;
    if (to === "skipped" && this.draft.lineage[0]) {
      const text = "You have begun this document. Going back skips it, and its answers are kept in the same way.";
      if (!(await ask("Leave this document?", text, "Keep working", "Go back"))) return;
    }
    const { reply, body } = await untilAnswered(`/api/projects/${this.project}/back?to=${to}`, () => ({ method: "POST" }));
    if (reply.ok) await leave();
    await ask("You cannot go back now", body.detail ?? "The server failed. Please try again.", "Go on");
  }
}

/**
 * Whether the document has moved on without this tab.
 * @param {import("./server.js").Answer} answer
 */
function isConflict({ reply, body }) {
  return reply.status === 403 && body.reason !== "incomplete";
}
