// What a drag over the text of the full task means. It marks words if they could be one phrase, and carries a mention
// to another if they could not, or if it goes backwards.
import { holds } from "./chains.js";

/** @import {Place, Sheet} from "../sheet.js" */

const SENTENCE_END = /[.!?…]["'”’)\]]*\s+[^\p{Ll}\s]|[。！？]|\n\s*\n/gu;

/**
 * A full stop inside a mention, as in "Mr. Vale", ends no sentence.
 * @param {Sheet} sheet
 * @param {Place} place
 */
export function spansSentences({ passage, mentions }, place) {
  const words = passage.words(place);
  return [...words.matchAll(SENTENCE_END)].some(({ index }) => {
    const at = place.start + [...words.slice(0, index)].length;
    return !mentions.some((mention) => holds(mention.place, { start: at, end: at + 2 }));
  });
}

/**
 * Back from "her" to "Ada" in "Ada sold her boat" is a link. On from "Ada" to "Ben" in "Ada and Ben" may as well be a
 * missed mention, and only the annotator can tell.
 * @param {Sheet} sheet
 * @param {number} from The mention on which the drag began.
 * @param {number} to The mention on which it ended.
 * @returns {"words" | "link" | "either"}
 */
export function meaningOfDrag(sheet, from, to) {
  const [one, other] = [sheet.mentions[from].place, sheet.mentions[to].place];
  if (holds(one, other) || holds(other, one)) return "words";
  return to < from || spansSentences(sheet, { start: one.start, end: other.end }) ? "link" : "either";
}
