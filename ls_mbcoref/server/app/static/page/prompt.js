// A dialog that asks for some words.
import { element } from "./dom.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} label
 * @property {string} value
 * @property {string} save The main button, which Enter presses.
 * @property {string} [erase] A button that answers with the empty string.
 */

/**
 * Resolves to null if the question is cancelled.
 * @param {Question} question
 * @returns {Promise<string | null>}
 */
export function promptFor({ title, label, value, save, erase }) {
  const input = element("input", { value, required: "", pattern: ".*\\S.*", autocomplete: "off", maxlength: "1000" });
  const other = (/** @type {string} */ words, /** @type {string} */ meaning) => element("button", { value: meaning, formnovalidate: "" }, words);
  const buttons = [element("button", { value: "save" }, save), ...(erase ? [other(erase, "erase")] : []), other("Cancel", "")];
  const form = element("form", { method: "dialog" }, element("h2", {}, title), element("label", {}, label, input), ...buttons);
  const dialog = element("dialog", { class: "mb-question", "aria-label": title }, form);
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(dialog);
  dialog.showModal();
  input.select();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve({ save: input.value, erase: "" }[dialog.returnValue] ?? null);
    });
  });
}
