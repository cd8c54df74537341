// What an annotator has done in a document. Nothing here is changed in place, so an undo only goes back to an older value.
import { NO_REFERENCE, placeOfKey } from "./sheet.js";

/**
 * @import {Entity, Mention, Sheet} from "./sheet.js"
 *
 * @typedef {object} Answer Both lists hold keys: of entities, of places, or NO_REFERENCE alone.
 * @property {string[]} own
 * @property {string[]} suggested It counts only while `own` is empty.
 * @property {boolean} unsure
 * @property {string} note
 *
 * @typedef {object} Work
 * @property {Answer[]} answers One for each mention.
 * @property {Record<string, string>} added The names of added entities, by their slots' keys.
 * @property {string} problem
 * @property {Mention[]} [mentions] In the full task, where they are part of the work.
 * @property {import("./full/sidebar.js").Sidebar} [sidebar] In the full task, the entities that are shown.
 */

/**
 * @param {Work} work
 * @param {number} at
 * @param {Partial<Answer>} change
 * @returns {Work}
 */
export function withAnswer(work, at, change) {
  return { ...work, answers: work.answers.with(at, { ...work.answers[at], ...change }) };
}

/**
 * Empties a slot. Its uses go to `heir`. Without one, each answer that used it is cleared whole, since the rest of it
 * would look like an answer that somebody gave.
 * @param {Work} work
 * @param {string} key
 * @param {string} [heir]
 * @returns {Work}
 */
export function withoutEntity(work, key, heir) {
  const mended = (/** @type {string[]} */ keys) => {
    if (!keys.includes(key)) return keys;
    return heir ? [...new Set(keys.map((each) => (each === key ? heir : each)))] : [];
  };
  return {
    ...work,
    answers: work.answers.map((answer) => ({ ...answer, own: mended(answer.own), suggested: mended(answer.suggested) })),
    added: Object.fromEntries(Object.entries(work.added).filter(([slot]) => slot !== key)),
  };
}

/** @param {Answer} answer */
export const standing = ({ own, suggested }) => (own.length ? own : suggested);

/**
 * The plain XML lets No reference be given together with an entity, which is no answer.
 * @param {Answer} answer
 */
export function stateOf({ own, suggested }) {
  if (own.includes(NO_REFERENCE)) return own.length > 1 ? "open" : "none";
  if (own.length) return "linked";
  return suggested.length ? "suggested" : "open";
}

/**
 * @param {Sheet} sheet
 * @param {Work} work
 * @returns {Entity[]}
 */
export function entitiesOf(sheet, work) {
  const filled = sheet.slots.filter(({ key }) => key in work.added);
  return [...sheet.listed, ...filled.map((slot) => ({ ...slot, name: work.added[slot.key], isAdded: true }))];
}

/**
 * @param {Sheet} sheet
 * @param {Work} work
 * @param {string} key
 */
export function nameOf(sheet, work, key) {
  if (key === NO_REFERENCE) return "No reference";
  const place = placeOfKey(key);
  if (place) return sheet.passage.words(place);
  return work.added[key] ?? sheet.listed.find((entity) => entity.key === key)?.name ?? key;
}
