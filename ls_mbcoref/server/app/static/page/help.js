// What the page says about itself.
import { element } from "./dom.js";

const PROMPTS = {
  grounded: "Choose its entity, or select the words of one that is missing.",
  span: "Select the words that it refers to.",
  relations: "Click its entity, or select the words of one that is missing.",
};

const KEYS = [
  ["0", "No reference, for a word that stands for nothing here: it rains, said that, known as"],
  [",", "Several: choose each, then press Done or Enter. Or hold Shift for each but the last"],
  ["← →", "Go to the previous or next pronoun, or click one. A new answer replaces the old"],
  ["U", "Unsure: mark the yellow pronoun, then give your best answer. Shift+U adds a note"],
  ["=", "Repeat the last answer"],
  ["/", "Type the antecedent, then Enter. On any layout, the key left of the right Shift"],
  ["Space", "Go to the next open pronoun"],
  ["Enter", "Confirm a suggestion (dashed, with ✦)"],
  ["Backspace", "Clear the answer. Ctrl+Z undoes"],
  ["Ctrl+Enter", "Submit"],
];

/** The points of a project's instructions that are different with this script. */
export const INSTRUCTIONS = {
  "Several:": "press Several, choose each, then press Done. In “Ada met Ben and they talked”, “they” is both.",
  "Unsure:": "press Unsure, then give the reading that an ordinary reader would take first.",
  "A mistake:": "click the pronoun and answer again. The new answer replaces the old.",
};

/** @param {keyof PROMPTS} kind */
export function helpFor(kind) {
  const keys = KEYS.flatMap(([key, meaning]) => [element("dt", {}, element("kbd", {}, key)), element("dd", {}, meaning)]);
  const summary = element("summary", {}, "What does the yellow pronoun stand for? ", element("span", {}, PROMPTS[kind]));
  return element("details", { class: "mb-help" }, summary, element("dl", { tabindex: "0" }, ...keys));
}
