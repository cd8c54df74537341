// Mouse and finger in the full task: besides marking words, a mouse can carry a mention or an entity to another.
import { selectedPlace } from "../../adapter/drawn_text.js";
import { holds } from "../../state/full/chains.js";
import { meaningOfDrag, spansSentences } from "../../state/full/dragging.js";
import { Refusal } from "../../state/sheet.js";
import { nameOf } from "../../state/work.js";
import { element, setText } from "../dom.js";
import { Pointer, isSlip } from "../pointer.js";
import { quoted } from "../status_bar.js";

/**
 * @import {ChainSession} from "../../state/full/chain_session.js"
 * @import {Place} from "../../state/sheet.js"
 * @import {ChainBench} from "./chain_bench.js"
 * @typedef {{says: string, gesture: (session: ChainSession) => void}} Drop
 */

/** A click that slides onto the next chip must merge nothing. */
const SHORTEST_CARRY = 24;
/** @type {Record<string, Drop>} */
const TOOLS = {
  new: { says: "starts a new entity", gesture: (session) => session.startEntity() },
  alone: { says: "is alone", gesture: (session) => session.makeAlone() },
  none: { says: "is no mention", gesture: (session) => session.removeMention() },
};

const keyAt = (/** @type {Event} */ { target }) => /** @type {Element} */ (target).closest?.(".mb-chip")?.firstElementChild?.getAttribute("data-key");

export class ChainPointer extends Pointer {
  #bench;
  #label = element("div", { class: "mb-carried", hidden: "" });
  /** What the mouse came down on. @type {{mention: number, key?: string | null, x: number, y: number, hasLeft?: boolean} | null} */
  #held = null;

  /**
   * @param {ChainBench} bench
   * @param {AbortSignal} signal
   */
  constructor(bench, signal) {
    super(bench, signal);
    this.#bench = bench;
    bench.editor.root.append(this.#label);
    signal.addEventListener("abort", () => this.#label.remove());
    window.addEventListener("mousemove", (event) => this.#onMove(event), { capture: true, signal });
  }

  /** Says whether anything was being carried. */
  letGo() {
    const wasCarrying = !this.#label.hidden;
    this.#held = null;
    this.#label.hidden = true;
    delete this.#bench.editor.root.dataset.carrying;
    if (wasCarrying) this.abandonDrag();
    return wasCarrying;
  }

  /**
   * @protected
   * @param {MouseEvent} event
   */
  onDown(event) {
    super.onDown(event);
    const { aim, several } = this.#bench.session.now;
    const [mention, key] = [this.#bench.view.mentionAt(event.target), keyAt(event)];
    const canCarry = event.button === 0 && this.isMouse && !aim && !several && (mention >= 0 || key);
    this.#held = canCarry ? { mention, key, x: event.clientX, y: event.clientY } : null;
  }

  /**
   * @protected
   * @param {MouseEvent} event
   */
  onUp(event) {
    const held = this.#held;
    const drop = held && this.#dropAt(event);
    const isBack = held?.hasLeft && held.mention === this.#bench.view.mentionAt(event.target);
    if (!held || !(drop || isBack || this.#isAway(event))) {
      super.onUp(event);
      return void (this.#held = null);
    }
    this.#label.hidden = false;
    this.letGo();
    this.#bench.actOn(held.mention, (session) => {
      if (!drop && !isBack) throw new Refusal(held.key ? "To merge, drop it on another entity." : "To link it, drop it on another mention or on an entity.");
      drop?.gesture(session);
    });
  }

  /**
   * @protected
   * @param {Place} place
   * @param {Place} dragged
   * @param {MouseEvent} event
   */
  useSelection(place, dragged, event) {
    const bench = this.#bench;
    const { sheet, now } = bench.session;
    const [from, to] = [this.#held?.mention ?? -1, bench.view.mentionAt(event.target)];
    const isUnmeant = isSlip(place, dragged, event);
    // A double click on a word of a longer mention offers that word, after its first click has chosen the mention.
    const isClick = isUnmeant && to >= 0 && holds(sheet.mentions[to].place, place) && event.detail < 2;
    if (isClick) bench.useMention(to, event.shiftKey);
    else if (from >= 0 && to >= 0 && meaningOfDrag(sheet, from, to) === "either") bench.offerLink(place, from, to);
    else if (this.isMouse && !isUnmeant && (now.aim || !spansSentences(sheet, place))) bench.usePlace(place, event.shiftKey);
    else this.offerSelection();
  }

  /**
   * @protected
   * @param {MouseEvent} event
   */
  useClick(event) {
    const mention = this.#bench.view.mentionAt(event.target);
    if (mention >= 0) this.#bench.useMention(mention, event.shiftKey);
  }

  /** @param {MouseEvent} event */
  #onMove(event) {
    const held = this.#held;
    if (!held) return;
    if (!event.buttons) return void this.letGo();
    const { sheet, work } = this.#bench.session;
    const drop = this.#dropAt(event);
    const isCarrying = !!drop || this.#isAway(event);
    held.hasLeft ||= isCarrying;
    this.#label.hidden = !isCarrying;
    this.#bench.editor.root.toggleAttribute("data-carrying", isCarrying);
    const carried = held.key ? nameOf(sheet, work, held.key) : sheet.passage.words(sheet.mentions[held.mention].place);
    setText(this.#label, `${quoted(carried)} ${drop?.says ?? "…"}`);
    this.#label.style.translate = `${event.clientX + 12}px ${event.clientY + 18}px`;
  }

  /**
   * Whether the mouse has gone too far to be clicking, or marking words.
   * @param {MouseEvent} event
   */
  #isAway(event) {
    const { editor, session, text } = this.#bench;
    if (!this.#held) return false;
    if (this.#held.key) return keyAt(event) !== this.#held.key && this.#distance(event) >= SHORTEST_CARRY;
    const selected = selectedPlace(text);
    const isOnPanel = editor.root.contains(/** @type {Node} */ (event.target)) && !editor.main.contains(/** @type {Node} */ (event.target));
    return (isOnPanel && this.#distance(event) >= SHORTEST_CARRY) || (!!selected && spansSentences(session.sheet, selected));
  }

  /** @param {MouseEvent} event */
  #distance({ clientX, clientY }) {
    return this.#held ? Math.hypot(clientX - this.#held.x, clientY - this.#held.y) : 0;
  }

  /**
   * What letting go here would do.
   * @param {MouseEvent} event
   * @returns {Drop | null}
   */
  #dropAt(event) {
    const { sheet, work } = this.#bench.session;
    const { mention: from = -1, key: carried } = this.#held ?? {};
    const [key, to] = [keyAt(event), this.#bench.view.mentionAt(event.target)];
    if (this.#distance(event) < SHORTEST_CARRY) return null;
    if (carried) return key && key !== carried ? { says: `merges with ${quoted(nameOf(sheet, work, key))}`, gesture: (session) => session.merge(carried, key) } : null;
    if (key) return { says: `is ${quoted(nameOf(sheet, work, key))}`, gesture: (session) => session.choose(key) };
    if (to < 0) return TOOLS[/** @type {Element} */ (event.target).closest?.("[data-command]")?.getAttribute("data-command") ?? ""] ?? null;
    if (meaningOfDrag(sheet, from, to) !== "link") return null;
    return { says: `is the same as ${quoted(sheet.passage.words(sheet.mentions[to].place))}`, gesture: (session) => session.pointAt(to) };
  }
}
