// The line under the text: what is left, what the yellow pronoun has, and the clock. Messages float above it.
import { nameOf, standing, stateOf } from "../state/work.js";
import { button, element, setText } from "./dom.js";

/** @import {Workbench} from "./workbench.js" */

const LONGEST_QUOTE = 40;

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
   * @param {Workbench} bench
   * @param {HTMLElement} saved It says whether the work is saved.
   */
  constructor(bench, saved) {
    const { practice, seconds_left: seconds } = bench.editor.study;
    this.#bench = bench;
    this.#deadline = typeof seconds === "number" ? performance.now() + seconds * 1000 : null;
    this.#confirm = button("Confirm", () => bench.run("confirm"), { class: "mb-confirm" }, "Enter");
    this.#offer = button("", (event) => bench.useOffer(event.shiftKey), { class: "mb-offer", hidden: "" }, "Enter");
    const badge = practice ? [element("span", { class: "mb-practice" }, "Practice")] : [];
    const floating = element("div", { class: "mb-floating" }, this.#offer, this.#message);
    const current = element("div", { class: "mb-current" }, this.#status, this.#confirm);
    this.element = element("div", { class: "mb-bar" }, floating, ...badge, this.#left, current, saved, this.#clock);
  }

  /** @param {string} text */
  say(text) {
    if (text || this.#message.firstChild) this.#message.textContent = text;
  }

  /** @param {string} words Those that are selected, or none. */
  offer(words) {
    const characters = [...words];
    this.#offer.hidden = !words;
    setText(this.#offer.children[0], `Use “${characters.slice(0, LONGEST_QUOTE).join("")}${characters.length > LONGEST_QUOTE ? "…" : ""}”`);
  }

  show() {
    const { answer, open, sheet, work } = this.#bench.session;
    const suggested = sheet.mustConfirm ? 0 : work.answers.filter((each) => stateOf(each) === "suggested").length;
    const finished = `${suggested ? "Check the suggestions, then" : "All answered."} Submit (Ctrl+Enter).`;
    setText(this.#left, `Pronouns left: ${open.length}${suggested ? ` (and ${suggested} suggested ✦)` : ""}`);
    setText(this.#status, this.#describeCurrent() ?? (open.length ? "Click a pronoun." : finished));
    this.#confirm.hidden = !answer || stateOf(answer) !== "suggested";
  }

  tick() {
    if (this.#deadline === null) return;
    const seconds = Math.ceil((this.#deadline - performance.now()) / 1000);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} left`;
    setText(this.#clock, seconds > 0 ? time : "Time is up. Please finish; your work is kept.");
    this.#clock.classList.toggle("mb-urgent", seconds <= 60);
  }

  #describeCurrent() {
    const { answer, cursor, now, sheet, work } = this.#bench.session;
    if (!answer || cursor === null) return null;
    const { place, dispute } = sheet.mentions[cursor];
    const names = (now.several?.keys ?? standing(answer)).map((key) => nameOf(sheet, work, key)).join(" + ");
    const next = now.several?.untilDone ? "choose each, then Done" : "choose the last, or Done";
    const said = now.several ? `${names && `${names} + `}… ${next}` : `${stateOf(answer) === "suggested" ? "suggested: " : ""}${names || "open"}`;
    return `“${sheet.passage.words(place)}” → ${said}${answer.unsure ? " (unsure)" : ""}${dispute && `  ${dispute}`}`;
  }
}
