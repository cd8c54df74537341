// Label Studio's page around the document: its buttons and its dialogs.

/** @typedef {"submit" | "skip" | "undo" | "redo" | "reset"} Control */

const SUBMIT = '[data-testid="bottombar-submit-button"], [data-testid="bottombar-update-button"]';
/** @type {Record<Control, string>} */
const BUTTONS = {
  submit: `${SUBMIT}, [data-testid$="-and-exit-button"]`,
  skip: '[data-testid="bottombar-skip-button"]',
  undo: '[data-testid="bottombar-undo-button"]',
  redo: '[data-testid="bottombar-redo-button"]',
  reset: '[data-testid="bottombar-reset-button"]',
};
const DIALOGS = ".lsf-modal-ls_visible, .lsf-modal-dm_visible, .ant-modal-wrap:not([style*='display: none'])";

/** @param {Element} target */
export function controlAt(target) {
  return /** @type {Control[]} */ (Object.keys(BUTTONS)).find((name) => target.closest(BUTTONS[name]));
}

export function pressSubmit() {
  /** @type {HTMLElement | null} */ (document.querySelector(SUBMIT))?.click();
}

/**
 * These buttons work on our history, of which Label Studio knows nothing.
 * @param {{canUndo: boolean, canRedo: boolean}} history
 */
export function showHistory({ canUndo, canRedo }) {
  for (const [selector, isEnabled] of Object.entries({ [BUTTONS.undo]: canUndo, [BUTTONS.reset]: canUndo, [BUTTONS.redo]: canRedo })) {
    document.querySelector(selector)?.toggleAttribute("disabled", !isEnabled);
  }
}

/** One of Label Studio's that is open, such as Instructions. */
export const openDialog = () => document.querySelector(DIALOGS);

/**
 * A project's instructions describe the plain XML, and keep the wording of the release that made them.
 * @param {Record<string, string>} points New words for the points that begin with these bold ones.
 */
export function rewordInstructions(points) {
  for (const lead of openDialog()?.querySelectorAll("li > b:first-child") ?? []) {
    const [words, point] = [points[lead.textContent ?? ""], lead.parentElement];
    if (words && point && !point.textContent?.endsWith(words)) point.replaceChildren(lead, ` ${words}`);
  }
}

/** Label Studio asks phones to draw its page at nine tenths. */
export function useFullScale() {
  document.querySelector('meta[name="viewport"]')?.setAttribute("content", "width=device-width, initial-scale=1");
}
