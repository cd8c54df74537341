// Mouse and finger on the text. Label Studio sees none of it, so nothing can move a pronoun or draw a stray region.
import { selectedPlace } from "../adapter/drawn_text.js";
import { keyOfPlace } from "../state/sheet.js";
import { consume } from "./keyboard.js";

/** @import {Workbench} from "./workbench.js" */

/** A phone drops the selection as the finger comes down on the button, a moment before the click. */
const OFFER_LINGERS_MS = 400;

export class Pointer {
  #bench;
  #isMouse = true;
  #isDragging = false;
  #hasDragged = false;
  #withdrawal = 0;

  /**
   * @param {Workbench} bench
   * @param {AbortSignal} signal
   */
  constructor(bench, signal) {
    const options = { capture: true, signal };
    this.#bench = bench;
    window.addEventListener("pointerdown", (event) => (this.#isMouse = event.pointerType === "mouse"), options);
    window.addEventListener("mousedown", (event) => this.#onDown(event), options);
    window.addEventListener("mouseup", (event) => this.#onUp(event), options);
    window.addEventListener("click", (event) => this.#onClick(event), options);
    window.addEventListener("mouseover", (event) => this.#onOver(event), options);
    document.addEventListener("selectionchange", () => this.#offerSelection(), { signal });
  }

  /** @param {Event} event */
  #isInText(event) {
    return this.#bench.editor.pane.contains(/** @type {Node} */ (event.target));
  }

  /** @param {MouseEvent} event */
  #onDown(event) {
    this.#hasDragged = false;
    this.#isDragging = event.button === 0 && this.#isInText(event);
    if (!this.#isDragging) return;
    event.stopImmediatePropagation();
    // An old selection would be taken for this drag, and Shift, which here means "one more", would extend it.
    if (this.#isMouse && event.detail < 2) window.getSelection()?.removeAllRanges();
  }

  /** @param {MouseEvent} event */
  #onUp(event) {
    if (!this.#isDragging) return;
    this.#isDragging = false;
    event.stopImmediatePropagation();
    const { editor, session } = this.#bench;
    editor.pane.blur(); // Or the next key would draw a focus ring around the whole text.
    const dragged = selectedPlace(editor.text);
    const place = dragged && session.sheet.passage.wholeWords(dragged);
    if (!dragged || !place) return;
    const isDoubleClick = event.detail > 1;
    const isSlip = isDoubleClick || 2 * (dragged.end - dragged.start) < place.end - place.start;
    const pronoun = session.sheet.mentions.findIndex((mention) => mention.place.start <= place.start && place.end <= mention.place.end);
    const isOnTarget = editor.targetAt(/** @type {Node} */ (event.target));
    // Only in the span task can a pronoun be another's antecedent.
    if (pronoun >= 0 && (isSlip || pronoun === session.cursor || session.sheet.kind !== "span")) this.#bench.act(() => session.select(pronoun));
    else if (isDoubleClick && isOnTarget) window.getSelection()?.removeAllRanges();
    else if (this.#isMouse && (!isSlip || isOnTarget)) this.#bench.usePlace(place, event.shiftKey);
    else this.#offerSelection();
    this.#hasDragged = true;
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    if (!this.#isInText(event)) return;
    consume(event);
    if (this.#hasDragged || event.detail > 1) return;
    const { editor } = this.#bench;
    const node = /** @type {Node} */ (event.target);
    const pronoun = editor.spans.findLastIndex((spans) => spans.some((span) => span.contains(node)));
    const target = editor.targetAt(node);
    if (pronoun >= 0) this.#bench.act((session) => session.select(pronoun));
    else if (target) this.#bench.usePlace(target, event.shiftKey);
  }

  /** @param {MouseEvent} event */
  #onOver(event) {
    if (!this.#isInText(event)) return;
    event.stopImmediatePropagation();
    const target = this.#bench.editor.targetAt(/** @type {Node} */ (event.target));
    if (this.#isMouse && !this.#isDragging) this.#bench.preview(target && keyOfPlace(target));
  }

  /** A selection by a finger or a double click may be only a way of reading, so it is offered rather than used. */
  #offerSelection() {
    const { editor, session } = this.#bench;
    const selected = this.#isMouse && this.#isDragging ? null : selectedPlace(editor.text);
    const place = selected && session.sheet.passage.wholeWords(selected);
    clearTimeout(this.#withdrawal);
    if (place || this.#isMouse) this.#bench.offer(place);
    else this.#withdrawal = setTimeout(() => this.#bench.offer(null), OFFER_LINGERS_MS);
  }
}
