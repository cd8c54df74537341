// The document that Label Studio's editor is showing. Outside this folder, nothing touches Label Studio's internals.
import { Passage } from "../state/passage.js";
import { INTERFACES } from "./interfaces.js";
import { readRemarks, writeRemarks } from "./remarks.js";
import { numberOf, otherRegions, placeOf, resultOf } from "./store.js";

/**
 * @import {Sheet} from "../state/sheet.js"
 * @import {Work} from "../state/work.js"
 * @import {Annotation, Region} from "./store.js"
 */

const FREEZE = "mbcoref";
/** What the store holds, by an editor's identity. @type {WeakMap<object, Work>} */
const written = new WeakMap();

/** The annotation on the screen, whatever its state. @returns {Annotation | undefined} */
export const shownAnnotation = () => /** @type {any} */ (window).Htx?.annotationStore?.selected;

/** The outermost element of our XML. @returns {HTMLElement | null} */
export const shownRoot = () => document.querySelector(".mbcoref");

export class Editor {
  #annotation;
  #interface;
  /** @type {Region[]} */
  #pronouns;
  /** Serialising every region takes longer than the time between two keys. @type {WeakMap<Region, object[]>} */
  #serialised = new WeakMap();

  /** It is null until one of our tasks has been drawn and can be edited. */
  static find() {
    const [annotation, root] = [shownAnnotation(), shownRoot()];
    const text = annotation?.names.get("text");
    // From the task list, an annotation's regions arrive after its text.
    const isDrawn = root && text?.isReady && root.contains(text.mountNodeRef.current) && root.querySelector(".htx-highlight");
    const isEditable = isDrawn && !annotation.store.isLoading && annotation.type === "annotation" && !annotation.isReadOnly();
    return isEditable ? new Editor(annotation, root) : null;
  }

  /**
   * @param {Annotation} annotation
   * @param {HTMLElement} root
   */
  constructor(annotation, root) {
    const data = annotation.store.task.dataObj;
    const kind = /** @type {Sheet["kind"]} */ (/mbcoref-(grounded|span|relations)/.exec(root.className)?.[1]);
    const passage = new Passage(data.text, kind !== "grounded");
    this.#annotation = annotation;
    this.#interface = new INTERFACES[kind](annotation, data, passage);
    this.#pronouns = annotation.regions.filter((/** @type {Region} */ region) => numberOf(region) >= 0);
    this.#pronouns.sort((a, b) => numberOf(a) - numberOf(b));

    this.root = root;
    /** The column of the text. */
    this.main = /** @type {HTMLElement} */ (root.querySelector(".main"));
    /** It scrolls, and holds `text`. */
    this.pane = /** @type {HTMLElement} */ (root.querySelector(".doc"));
    /** @type {HTMLElement} */
    this.text = annotation.names.get("text").mountNodeRef.current;
    /** The elements of each pronoun. @type {HTMLElement[][]} */
    this.spans = this.#pronouns.map((pronoun) => pronoun._spans ?? []);
    /** It stays the same when the text is only drawn afresh. @type {object} */
    this.identity = this.#pronouns[0] ?? annotation;
    /** @type {number} */
    this.taskId = annotation.store.task.id;
    /** An annotator's terms. The admin has none. @type {{practice?: boolean, confirm?: boolean, seconds_left?: number | null}} */
    this.study = data.mbcoref?.study ?? {};
    /** @type {Sheet} */
    this.sheet = {
      kind,
      passage,
      mentions: this.#pronouns.map((pronoun) => ({ place: placeOf(pronoun), dispute: this.#interface.disputeOf(pronoun), leader: this.#leaderOf(pronoun) })),
      listed: this.#interface.listed,
      slots: this.#interface.slots,
      mustConfirm: !!this.study.confirm,
    };
    if (!written.has(this.identity)) written.set(this.identity, this.#read());
    else this.#interface.writeNames(this.work.added);
    annotation.unselectAll();
  }

  /** The work as it was last written, or as it opened. */
  get work() {
    return /** @type {Work} */ (written.get(this.identity));
  }

  /** Whether this is still what Label Studio shows. */
  get isShown() {
    const isSame = shownAnnotation() === this.#annotation && this.text.isConnected;
    return isSame && this.spans.every((spans, at) => spans[0] === this.#pronouns[at]._spans?.[0] && spans[0]?.isConnected !== false);
  }

  /** A submission or a skip is under way, so a change would be lost. @returns {boolean} */
  get isBusy() {
    return this.#annotation.store.isSubmitting || this.#annotation.store.isLoading;
  }

  /**
   * Puts into Label Studio's store whatever differs from the last time.
   * @param {Work} work
   */
  write(work) {
    const [annotation, before] = [this.#annotation, this.work];
    if (work === before || shownAnnotation() !== annotation) return;
    annotation.pauseAutosave();
    annotation.history.freeze(FREEZE);
    try {
      let haveRemarksChanged = work.problem !== before.problem;
      const renamed = work.added === before.added ? [] : this.#interface.writeNames(work.added);
      work.answers.forEach((answer, at) => {
        const isRenamed = [...answer.own, ...answer.suggested].some((key) => renamed.includes(key));
        const old = isRenamed ? { ...before.answers[at], own: [], suggested: [] } : before.answers[at];
        if (answer !== old) this.#serialised.delete(this.#pronouns[at]);
        if (answer.own !== old.own || answer.suggested !== old.suggested) this.#interface.write(this.#pronouns[at], answer, old);
        haveRemarksChanged ||= answer.unsure !== old.unsure || answer.note !== old.note;
      });
      if (haveRemarksChanged) {
        writeRemarks(annotation, this.#pronouns, work);
        this.#serialised = new WeakMap();
      }
      written.set(this.identity, work);
    } finally {
      annotation.history.unfreeze(FREEZE);
    }
  }

  /** @param {import("../state/sheet.js").Place} place */
  meantBy(place) {
    return this.#interface.meantBy(place);
  }

  /**
   * The marked entity at which an arrow can end.
   * @param {Node} node
   */
  targetAt(node) {
    const regions = this.sheet.kind === "relations" ? otherRegions(this.#annotation) : [];
    const target = regions.find((region) => region._spans?.some((/** @type {Element} */ span) => span.contains(node)));
    return target ? placeOf(target) : null;
  }

  /** The work as Label Studio would submit it. */
  result() {
    const items = [...this.#annotation.areas.values()].flatMap((/** @type {Region} */ area) => {
      const own = this.#serialised.get(area) ?? area.results.map((/** @type {any} */ each) => each.serialize()).filter(Boolean);
      if (!area.classification) this.#serialised.set(area, own);
      return own;
    });
    return [...items, ...this.#annotation.relationStore.serialize()];
  }

  /** @returns {Promise<boolean>} */
  async saveDraft() {
    return (await this.#annotation.saveDraft())?.error === undefined;
  }

  skip() {
    this.#annotation.submissionInProgress();
    this.#annotation.store.skipTask({});
  }

  /** Hands the tags and the saving back to Label Studio, for when the script steps aside. */
  release() {
    if (!this.isShown) return;
    this.#annotation.updateAppearenceFromState();
    this.#annotation.startAutosave();
  }

  /** @param {Region} pronoun */
  #leaderOf(pronoun) {
    const follows = resultOf(pronoun, "link")?.meta?.follows ?? pronoun.meta?.follows;
    const leader = follows < numberOf(pronoun) ? this.#pronouns.findIndex((each) => numberOf(each) === follows) : -1;
    return leader < 0 ? undefined : leader;
  }

  /** @returns {Work} */
  #read() {
    const remarks = readRemarks(this.#annotation, this.#pronouns);
    return {
      answers: this.#interface.read(this.#pronouns).map((links, at) => ({ ...links, ...remarks.answers[at] })),
      added: this.#interface.readNames(this.#pronouns),
      problem: remarks.problem,
    };
  }
}
