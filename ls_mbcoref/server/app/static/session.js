// One document being annotated: the cursor, and what each answer does to it.
import { Drafts } from "./drafts.js";
import { listen } from "./input.js";
import { Panel } from "./panel.js";
import { NO_REFERENCE, TASKS, numberOf } from "./tasks.js";
import { ShownText } from "./text.js";

const spelledOut = (choices) => choices.map((choice) => choice.name).join(" + ");

export class Session {
  static isReady(annotation, root) {
    const text = annotation.names.get("text");
    // From the task list, an annotation's regions arrive after its text.
    const isDrawn = text?.isReady && root.contains(text.mountNodeRef.current) && !!root.querySelector(".htx-highlight");
    return isDrawn && !annotation.store.isLoading && annotation.type === "annotation" && !annotation.isReadOnly();
  }

  constructor(annotation, root) {
    this.annotation = annotation;
    this.root = root;
    const data = annotation.store.task.dataObj;
    /** Set for an annotator, and absent for the admin. */
    this.study = data.mbcoref?.study;
    this.text = new ShownText(data.text, annotation.names.get("text").mountNodeRef.current);
    this.task = new TASKS[/mbcoref-(grounded|span|relations)/.exec(root.className)[1]](annotation, this.text);
    this.stopped = new AbortController();
    this.cursor = -1;
    this.isCollecting = false;
    this.lastAnswer = null;
  }

  start() {
    this.panel = new Panel(this);
    this.drafts = new Drafts(this);
    listen(this);
    this.#read();
    this.root.dataset.scripted = "";
    this.advance();
  }

  stop() {
    this.stopped.abort();
    delete this.root.dataset.scripted;
  }

  /** The pronoun that answers go to. */
  get current() {
    return this.pronouns.find((pronoun) => pronoun.region === this.annotation.highlightedNode);
  }

  get open() {
    return this.pronouns.filter((pronoun) => pronoun.isOpen);
  }

  /** Follows changes that Label Studio made by itself, such as an undo. */
  refresh() {
    const { history, highlightedNode } = this.annotation;
    const state = [history.undoIdx, history.lastAdditionTime?.getTime(), highlightedNode?.id].join();
    const isRedrawn = this.pronouns.some(({ region }) => region._spans?.length && !region._spans[0].dataset.state);
    if (state !== this.seenState || isRedrawn) {
      this.seenState = state;
      this.text.element = this.annotation.names.get("text").mountNodeRef.current;
      this.#read();
      this.#paint();
      this.drafts.noteChange();
    }
    this.panel.tick();
  }

  select(pronoun) {
    this.isCollecting = false;
    this.panel.say("");
    if (pronoun) {
      this.cursor = this.pronouns.indexOf(pronoun);
      this.annotation.selectArea(pronoun.region);
      pronoun.region._spans?.[0]?.scrollIntoView({ block: "nearest" });
    } else {
      this.annotation.unselectAll();
    }
    this.#paint();
  }

  /** With nothing selected, going back returns to the last pronoun visited. */
  step(direction) {
    const count = this.pronouns.length;
    const stays = !this.current && direction < 0 && this.cursor >= 0;
    this.select(this.pronouns[(this.cursor + (stays ? 0 : direction) + count) % count]);
  }

  advance() {
    this.select(this.pronouns.slice(this.cursor + 1).find((pronoun) => pronoun.isOpen) ?? this.open[0]);
  }

  /** Replaces the answer and moves on. With `more`, stays to collect; the next choice without it is the last. */
  choose(makeChoice, more = false) {
    const pronoun = this.current;
    if (!pronoun) return this.panel.say("Click a pronoun first.", "error");
    this.#edit(pronoun, () => {
      const choice = makeChoice();
      const adds = choice !== NO_REFERENCE && (more || this.isCollecting);
      const earlier = adds ? pronoun.own.filter((each) => each !== NO_REFERENCE) : [];
      const isChosen = earlier.some((each) => each.key === choice.key);
      const choices = !isChosen ? [...earlier, choice] : more ? earlier.filter((each) => each.key !== choice.key) : earlier;
      return [choices, more && choice !== NO_REFERENCE];
    });
  }

  repeat() {
    if (this.current && this.lastAnswer) this.#edit(this.current, () => [this.lastAnswer, false]);
  }

  /** Accepts a suggestion, or leaves an answer as it is, and moves on. */
  confirm() {
    const pronoun = this.current;
    if (pronoun && !pronoun.own.length && pronoun.suggested.length) this.#edit(pronoun, () => [pronoun.suggested, false]);
    else this.advance();
  }

  clear() {
    if (this.current) this.#edit(this.current, () => [[], true]);
  }

  /** Whether the document may be submitted. If not, shows the first pronoun that needs work. */
  check() {
    this.#read();
    const { open } = this;
    if (!open.length) return true;
    this.select(open[0]);
    const left = open.length === 1 ? "1 pronoun still needs" : `${open.length} pronouns still need`;
    this.panel.say(`Not submitted: ${left} an answer. Your work is kept.`, "error");
    return false;
  }

  #edit(pronoun, change) {
    const { history } = this.annotation;
    let choices, stays;
    history.freeze("mbcoref");
    try {
      [choices, stays] = change();
      this.task.write(pronoun.region, choices);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      return this.panel.say(error.message, "error");
    } finally {
      history.unfreeze("mbcoref");
    }
    if (choices.length) this.lastAnswer = choices;
    this.cursor = this.pronouns.indexOf(pronoun);
    this.#read();
    if (stays) this.select(this.pronouns[this.cursor]);
    else this.advance();
    this.isCollecting = stays && choices.length > 0;
    this.panel.show();
    this.drafts.noteChange();
  }

  #read() {
    const regions = this.annotation.regions.filter((region) => numberOf(region) >= 0).sort((a, b) => numberOf(a) - numberOf(b));
    this.pronouns = this.task.answers(regions).map(({ own, suggested }, index) => {
      const region = regions[index];
      const isContradictory = own.length > 1 && own.includes(NO_REFERENCE);
      const isOpen = isContradictory || (!own.length && (!suggested.length || !!this.study?.confirm));
      const given = own[0] === NO_REFERENCE ? "none" : "linked";
      const state = isContradictory ? "open" : own.length ? given : suggested.length ? "suggested" : "open";
      const answer = spelledOut(own.length ? own : suggested);
      return { region, own, suggested, isOpen, state, answer, dispute: this.task.dispute(region) };
    });
  }

  #paint() {
    for (const { region, state, answer, dispute } of this.pronouns) {
      const short = answer === NO_REFERENCE.name ? "∅" : answer;
      const tag = { open: dispute ?? "", suggested: `✦ ${short}` }[state] ?? short;
      for (const span of region._spans ?? []) {
        if (span.dataset.state !== state) span.dataset.state = state;
        if (span.dataset.answer !== tag) span.dataset.answer = span.title = tag;
      }
    }
    for (const span of this.root.querySelectorAll("[data-lit]")) delete span.dataset.lit;
    for (const region of this.current ? this.task.antecedentRegions(this.current.region) : []) {
      for (const span of region._spans ?? []) span.dataset.lit = "";
    }
    this.panel.show();
  }
}
