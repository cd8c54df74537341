// The box in which an antecedent is found or named by typing.
import { element } from "./dom.js";

const MOST_OPTIONS = 8;

export class Search {
  constructor(session) {
    this.session = session;
    const hint = session.task.searchHint;
    this.input = element("input", { role: "combobox", placeholder: hint, "aria-label": hint, "aria-controls": "mb-options" });
    this.list = element("ul", { id: "mb-options", role: "listbox" });
    this.element = element("div", { class: "mb-search" }, this.input, this.list);
    this.options = [];
    this.input.addEventListener("input", () => this.#update());
    this.input.addEventListener("blur", () => this.#close());
  }

  /** With `addOnly`, Enter adds what was typed even if it is part of a listed name. */
  open(addOnly) {
    this.addOnly = addOnly;
    this.input.focus();
  }

  onKey(event) {
    event.stopImmediatePropagation();
    if (event.isComposing) return;
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move && this.options.length) this.#highlight((this.index + move + this.options.length) % this.options.length);
    else if (event.key === "Enter" && this.options.length) this.#take(this.options[this.index], event.shiftKey);
    else if (event.key === "Escape") this.input.blur();
    else return;
    event.preventDefault();
  }

  #update() {
    const query = this.input.value.trim();
    const { task, current } = this.session;
    if (query && !current) this.session.panel.say("Click a pronoun first.", "error");
    this.options = query && current ? task.search(query, current.region, this.addOnly).slice(0, MOST_OPTIONS) : [];
    this.list.replaceChildren(
      ...this.options.map((option, index) => {
        const item = element("li", { role: "option", id: `mb-option-${index}` }, option.label);
        item.addEventListener("mousedown", (event) => {
          event.preventDefault();
          this.#take(option, event.shiftKey);
        });
        return item;
      }),
    );
    this.input.setAttribute("aria-expanded", this.options.length > 0);
    this.#highlight(0);
  }

  #highlight(index) {
    this.index = index;
    [...this.list.children].forEach((item, each) => item.setAttribute("aria-selected", each === index));
    this.input.setAttribute("aria-activedescendant", this.list.children[index]?.id ?? "");
  }

  #take(option, more) {
    this.input.blur();
    this.session.choose(option.choose, more);
  }

  #close() {
    this.input.value = "";
    this.addOnly = false;
    this.#update();
  }
}
