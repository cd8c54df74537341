// One document on the page. A gesture changes the session; then the page is drawn from it, and later the store is written.
import { pressSubmit, rewordInstructions, showHistory } from "../adapter/chrome.js";
import { attach, confirmSkip } from "../saving/index.js";
import { entityOfKey, namesakes } from "../state/finding.js";
import { NO_REFERENCE, Refusal } from "../state/sheet.js";
import { standing } from "../state/work.js";
import { INSTRUCTIONS, helpFor } from "./help.js";
import { lightUp, markPronouns } from "./marks.js";
import { Panel } from "./panel.js";
import { Pointer } from "./pointer.js";
import { StatusBar } from "./status_bar.js";

/**
 * @import {Editor} from "../adapter/editor.js"
 * @import {Command} from "../state/keys.js"
 * @import {Session} from "../state/session.js"
 * @import {Place} from "../state/sheet.js"
 */

export class Workbench {
  #closed = new AbortController();
  #resizes = new ResizeObserver(() => this.#bringCursorIntoView());
  #saving;
  #help;
  #bar;
  /** The entity that is pointed at. @type {string | null} */
  #previewed = null;
  /** The entity whose details were asked for. @type {string | null} */
  #pinned = null;
  /** @type {Place | null} */
  #offered = null;

  /**
   * @param {Editor} editor
   * @param {Session} session
   */
  constructor(editor, session) {
    const { signal } = this.#closed;
    this.editor = editor;
    this.session = session;
    const [result, saveDraft] = [() => this.#written().result(), () => this.#written().saveDraft()];
    this.#saving = attach({ taskId: editor.taskId, result, saveDraft, signal });
    this.#help = helpFor(session.sheet.kind);
    this.#bar = new StatusBar(this, this.#saving.element);
    this.panel = new Panel(this);
    new Pointer(this, signal);

    editor.root.prepend(this.panel.element);
    editor.main.prepend(this.#help);
    editor.main.append(this.#bar.element);
    Object.assign(editor.pane, { tabIndex: 0, role: "region", ariaLabel: "Text" });
    editor.root.dataset.scripted = "";
    this.#show();
    this.#resizes.observe(editor.pane);
  }

  close() {
    this.#closed.abort();
    this.#resizes.disconnect();
    for (const each of [this.panel.element, this.#help, this.#bar.element]) each.remove();
    delete this.editor.root.dataset.scripted;
    this.editor.release();
  }

  /** Keeps up with the clock, and with what Label Studio draws by itself. */
  tick() {
    this.#written();
    this.#bar.tick();
    showHistory(this.session);
    rewordInstructions(INSTRUCTIONS);
  }

  /**
   * Carries out a gesture, and says whether it was allowed.
   * @param {(session: Session) => void} gesture
   */
  act(gesture) {
    if (this.editor.isBusy) return false;
    let refusal = "";
    try {
      gesture(this.session);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal = error.message;
    }
    if (!document.activeElement?.matches("input")) window.getSelection()?.removeAllRanges();
    this.offer(null);
    this.#pinned = this.#previewed = null;
    this.#saving.noteChange();
    this.#bar.say(refusal);
    this.#show();
    this.#bringCursorIntoView();
    return !refusal;
  }

  /** @param {Command | "reset"} command */
  run(command) {
    const { session, panel } = this;
    if (command === "submit") return pressSubmit();
    if (command === "help") return void (this.#help.open = !this.#help.open);
    if (command === "search" || command === "add") return panel.search.open({ prefersAdding: command === "add" });
    if (command === "confirm" && this.#offered) return this.useOffer(false);
    const gestures = {
      none: () => session.choose(NO_REFERENCE),
      several: () => session.toggleSeveral(),
      cancel: () => session.cancelSeveral(),
      confirm: () => session.confirm(),
      repeat: () => session.repeat(),
      clear: () => session.clear(),
      unsure: () => session.toggleUnsure(),
      note: () => session.answer?.unsure || session.toggleUnsure(),
      previous: () => session.step(-1),
      next: () => session.step(1),
      advance: () => session.advance(),
      undo: () => session.undo(),
      redo: () => session.redo(),
      reset: () => session.reset(),
    };
    if (this.act(gestures[command]) && command === "note") panel.note.focus();
  }

  /**
   * @param {string} hotkey
   * @param {boolean} more
   */
  pressHotkey(hotkey, more) {
    const entity = this.session.entities.find((each) => each.hotkey === hotkey);
    if (entity) this.act((session) => session.choose(entity.key, more));
  }

  /**
   * @param {Place} place
   * @param {boolean} more
   */
  usePlace(place, more) {
    const { sheet } = this.session;
    const query = sheet.passage.words(place);
    if (sheet.kind === "grounded" && namesakes(sheet, query).length) this.panel.search.open({ query });
    else this.act((session) => session.choosePlace(this.editor.meantBy(place), more));
    // Drawing a span splits the text's nodes. Put off, it could fall in the middle of the next drag and spoil it.
    if (sheet.kind !== "grounded") this.#written();
  }

  /** @param {Place | null} place Selected words, which a button or Enter then uses. */
  offer(place) {
    this.#offered = place;
    this.#bar.offer(place ? this.session.sheet.passage.words(place) : "");
  }

  /** @param {boolean} more */
  useOffer(more) {
    if (this.#offered) this.usePlace(this.#offered, more);
  }

  /** @param {string | null} key */
  preview(key) {
    if (key === this.#previewed) return;
    this.#previewed = key;
    this.#showEntity();
  }

  /** @param {string} key */
  pin(key) {
    this.#pinned = key === this.#pinned ? null : key;
    this.#showEntity();
  }

  /** Says whether Label Studio may go on to submit. */
  prepareToSubmit() {
    this.#written();
    return this.act((session) => session.checkFinished());
  }

  async askToSkip() {
    if (await confirmSkip()) this.#written().skip();
  }

  /** The editor, with its store up to date. Writing is slow, so it is put off until the next pronoun has been drawn. */
  #written() {
    this.editor.write(this.session.work);
    return this.editor;
  }

  #show() {
    markPronouns(this.editor, this.session);
    this.panel.show();
    this.#bar.show();
    this.#bar.tick();
    this.#showEntity();
    showHistory(this.session);
  }

  #showEntity() {
    const { answer, entities } = this.session;
    const asked = this.#pinned ?? this.#previewed;
    const keys = asked ? [asked] : answer ? standing(answer) : [];
    lightUp(this.editor, this.session, keys);
    this.panel.card.show(entityOfKey(entities, keys[0]), this.#pinned !== null);
  }

  #bringCursorIntoView() {
    const { cursor } = this.session;
    if (cursor !== null) this.editor.spans[cursor][0]?.scrollIntoView({ block: "nearest" });
  }
}
