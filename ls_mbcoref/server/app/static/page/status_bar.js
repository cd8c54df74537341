// The line under the text: what is left, what the yellow pronoun has, and the clock. Messages float above it.
import { nameOf, standing, stateOf } from "../state/work.js";
import { button, element, setText } from "./dom.js";

/**
 * @import {Session} from "../state/session.js"
 * @import {Workbench} from "./workbench.js"
 */

const LONGEST_QUOTE = 40;

/** @param {string} words */
export function quoted(words) {
  const characters = [...words];
  return `“${characters.slice(0, LONGEST_QUOTE).join("")}${characters.length > LONGEST_QUOTE ? "…" : ""}”`;
}

/** @template {Session} [Kind=Session] */
export class StatusBar {
  #bench;
  #deadline;
  #confirm;
  #offer;
  #left = element("strong", { class: "mb-left" });
  #status = element("span", { class: "mb-status", role: "status" });
  #clock = element("span", { class: "mb-clock", role: "timer" });
  #message = element("div", { class: "mb-message", role: "alert" });

  /**
   * @param {Workbench<Kind>} bench
   * @param {HTMLElement} saved It says whether the work is saved.
   * @param {HTMLElement[]} offers Further ways to use selected words.
   */
  constructor(bench, saved, ...offers) {
    const { practice, seconds_left: seconds } = bench.editor.study;
    this.#bench = bench;
    this.#deadline = typeof seconds === "number" ? performance.now() + seconds * 1000 : null;
    this.#confirm = button("Confirm", () => bench.run("confirm"), { class: "mb-confirm" }, "Enter");
    this.#offer = button("", (event) => bench.useOffer(event.shiftKey), { class: "mb-offer", hidden: "" }, "Enter");
    const badge = practice ? [element("span", { class: "mb-practice" }, "Practice")] : [];
    const floating = element("div", { class: "mb-floating" }, this.#offer, ...offers, this.#message);
    const current = element("div", { class: "mb-current" }, this.#status, this.#confirm);
    this.element = element("div", { class: "mb-bar" }, floating, ...badge, this.#left, current, saved, this.#clock);
  }

  /** @param {string} text */
  say(text) {
    if (text || this.#message.firstChild) this.#message.textContent = text;
  }

  /** @param {string} label What can be done with the selected words, if there are any. */
  offer(label) {
    this.#offer.hidden = !label;
    setText(this.#offer.children[0], label);
  }

  show() {
    const { session } = this.#bench;
    setText(this.#left, this.describeProgress(session));
    setText(this.#status, this.describeCurrent(session));
    this.#confirm.hidden = !session.answer || stateOf(session.answer) !== "suggested" || !!session.now.aim;
  }

  tick() {
    if (this.#deadline === null) return;
    const seconds = Math.ceil((this.#deadline - performance.now()) / 1000);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} left`;
    setText(this.#clock, seconds > 0 ? time : "Time is up. Please finish; your work is kept.");
    this.#clock.classList.toggle("mb-urgent", seconds <= 60);
  }

  /**
   * @protected
   * @param {Kind} session
   */
  describeProgress(session) {
    const suggested = uncheckedIn(session);
    return `Pronouns left: ${session.open.length}${suggested ? ` (and ${suggested} suggested ✦)` : ""}`;
  }

  /**
   * @protected
   * @param {Kind} session
   * @param {string} [worded] The answer in other words than its names.
   */
  describeCurrent(session, worded) {
    const { answer, cursor, now, open, sheet, work } = session;
    if (!answer || cursor === null) {
      return open.length ? "Click a pronoun." : `${uncheckedIn(session) ? "Check the suggestions, then" : "All answered."} Submit (Ctrl+Enter).`;
    }
    const { place, dispute } = sheet.mentions[cursor];
    const names = (now.several?.keys ?? standing(answer)).map((key) => nameOf(sheet, work, key)).join(" + ");
    const next = now.several?.untilDone ? "choose each, then Done" : "choose the last, or Done";
    const said = now.several ? `${names && `${names} + `}… ${next}` : (worded ?? `${stateOf(answer) === "suggested" ? "suggested: " : ""}${names || "open"}`);
    return `${quoted(sheet.passage.words(place))} → ${said}${answer.unsure ? " (unsure)" : ""}${dispute && `  ${dispute}`}`;
  }
}

/** The suggestions that would be submitted as they stand. @param {Session} session */
const uncheckedIn = ({ sheet, work }) => (sheet.mustConfirm ? 0 : work.answers.filter((each) => stateOf(each) === "suggested").length);
