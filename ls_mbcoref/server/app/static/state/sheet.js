// What is given of a document, and stays the same while it is annotated.

/**
 * @typedef {{start: number, end: number}} Place Offsets are code points of the shown text.
 *
 * @typedef {object} About What the source says of an entity. `interfaces/entity_details.py` writes it.
 * @property {string} [name] Given where the label differs from it, as those of namesakes do.
 * @property {string} [type]
 * @property {string} [description]
 * @property {string} [id]
 * @property {string[]} [aliases]
 * @property {string[]} [short] Guessed forms, such as a surname.
 * @property {[number, number][]} [anchors]
 *
 * @typedef {object} Entity
 * @property {string} key
 * @property {string} name
 * @property {string} [hotkey]
 * @property {About} [about]
 * @property {Place[]} [places] All that name it, where the task marks them.
 * @property {boolean} [isAdded]
 *
 * @typedef {object} Sheet
 * @property {"grounded" | "span" | "relations"} kind Only a grounded answer holds entities. The others hold places.
 * @property {import("./passage.js").Passage} passage
 * @property {{place: Place, dispute: string, leader?: number}[]} mentions In text order. A dispute is what annotators
 *   said, in a review. A leader is the earlier mention whose answer is suggested for this one.
 * @property {Entity[]} listed
 * @property {{key: string, hotkey?: string}[]} slots Each can hold one added entity.
 * @property {boolean} mustConfirm Whether a suggestion leaves its pronoun open.
 */

export const NO_REFERENCE = "no_ref";

/** @param {Place} place */
export const keyOfPlace = ({ start, end }) => `${start}-${end}`;

/**
 * @param {string} key
 * @returns {Place | null}
 */
export function placeOfKey(key) {
  const found = /^(\d+)-(\d+)$/.exec(key);
  return found && { start: Number(found[1]), end: Number(found[2]) };
}

/** Its message tells the annotator why a gesture did nothing. */
export class Refusal extends Error {}
