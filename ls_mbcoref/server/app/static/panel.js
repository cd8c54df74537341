// What the script adds to the page: help, the search box, added entities, and a bar with the state and the clock.
import { element, setText } from "./dom.js";
import { Search } from "./search.js";

const KEYS = [
  ["0", "No reference, for a word that stands for nothing here: it rains, said that, known as"],
  ["Shift", "Hold it while you choose to add an antecedent and stay; give the last one without it"],
  ["← →", "Go to the previous or next pronoun, or click one; a new answer replaces the old"],
  ["=", "Repeat the last answer"],
  ["/", "Type the antecedent, then Enter"],
  ["Space", "Go to the next open pronoun"],
  ["Enter", "Confirm a suggestion (dashed, with ✦)"],
  ["Backspace", "Clear the answer; Ctrl+Z undoes"],
  ["Ctrl+Enter", "Submit"],
];

export class Panel {
  constructor(session) {
    this.session = session;
    const { root, task, study } = session;
    const keys = KEYS.flatMap(([key, meaning]) => [element("dt", {}, element("kbd", {}, key)), element("dd", {}, meaning)]);
    const summary = element("summary", {}, `What does the yellow pronoun stand for? ${task.prompt}`);
    this.help = element("details", { class: "mb-help" }, summary, element("dl", {}, ...keys));
    this.search = new Search(session);
    this.added = element("div", { class: "mb-added" });
    this.left = element("strong", { class: "mb-left" });
    this.status = element("span", { class: "mb-status", role: "status" });
    this.message = element("div", { class: "mb-message", role: "alert" });
    this.clock = element("span", { class: "mb-clock", role: "timer" });
    const practice = study?.practice ? [element("span", { class: "mb-practice" }, "Practice")] : [];
    const bar = element("div", { class: "mb-bar" }, ...practice, this.left, this.status, this.clock);
    this.deadline = typeof study?.seconds_left === "number" ? performance.now() + study.seconds_left * 1000 : null;

    const side = root.querySelector(".side");
    root.querySelector(".main").prepend(this.help);
    root.querySelector(".main").append(this.message, bar);
    if (side) side.prepend(this.search.element);
    else root.querySelector(".buttons").append(this.search.element);
    side?.append(this.added);
    session.stopped.signal.addEventListener("abort", () => {
      for (const each of [this.help, this.search.element, this.added, this.message, bar]) each.remove();
    });
  }

  toggleHelp() {
    this.help.open = !this.help.open;
  }

  say(text, kind = "") {
    setText(this.message, text);
    this.message.dataset.kind = kind;
  }

  show() {
    const { open, pronouns, current } = this.session;
    const suggested = pronouns.filter((pronoun) => pronoun.state === "suggested" && !pronoun.isOpen).length;
    setText(this.left, `Pronouns left: ${open.length}${suggested ? ` (and ${suggested} suggested ✦)` : ""}`);
    setText(this.status, current ? this.#describe(current) : open.length ? "Click a pronoun." : this.#finished(suggested));
    this.#showAdded();
  }

  tick() {
    if (this.deadline === null) return;
    const seconds = Math.ceil((this.deadline - performance.now()) / 1000);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} left`;
    setText(this.clock, seconds > 0 ? time : "Time is up. Please finish; your work is kept.");
    this.clock.classList.toggle("mb-urgent", seconds <= 60);
  }

  #finished(suggested) {
    return `${suggested ? "Check the suggestions, then submit" : "All answered. Submit"} with Ctrl+Enter.`;
  }

  #describe({ region, state, answer, dispute }) {
    const said = state === "suggested" ? `suggested: ${answer}. Enter confirms it` : answer || "open";
    const next = this.session.isCollecting ? ". Choose the next, or Space to move on" : "";
    return `“${region.text}” → ${said}${next}${dispute ? `  ${dispute}` : ""}`;
  }

  #showAdded() {
    const added = this.session.task.choices().filter((choice) => choice.added);
    const chosen = new Set(this.session.current?.own.map((choice) => choice.key));
    const state = JSON.stringify(added.map((choice) => [choice.name, chosen.has(choice.key)]));
    if (state === this.addedState) return;
    this.addedState = state;
    const chip = (label, hotkey, isChosen, act) => {
      const button = element("button", { type: "button", "aria-pressed": isChosen }, label, element("kbd", {}, hotkey ?? ""));
      button.addEventListener("mousedown", (event) => event.preventDefault()); // Focus would take Enter and Space.
      button.addEventListener("click", act);
      return button;
    };
    this.added.replaceChildren(
      ...added.map((choice) =>
        chip(choice.name, choice.hotkey, chosen.has(choice.key), (event) => this.session.choose(() => choice, event.shiftKey)),
      ),
      chip("Add a missing entity", "+", false, () => this.search.open(true)),
    );
  }
}
