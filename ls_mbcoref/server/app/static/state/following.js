// Suggestions that are "the same as that earlier mention". Nobody's own answer is ever changed here.
import { standing, stateOf } from "./work.js";

/**
 * @import {Sheet} from "./sheet.js"
 * @import {Answer, Work} from "./work.js"
 */

const offered = (/** @type {Answer} */ answer) => (stateOf(answer) === "open" ? [] : standing(answer));

/**
 * Passes on what has changed since `before`, down a whole run of followers. A follower that has no suggestion, or whose
 * own answer was just cleared, takes its leader's too.
 * @param {Sheet} sheet
 * @param {Work} before
 * @param {Work} work
 * @returns {Work}
 */
export function withFollowers(sheet, before, work) {
  const answers = [...work.answers];
  sheet.mentions.forEach(({ leader }, at) => {
    if (leader === undefined || answers[at].own.length) return;
    const suggested = offered(answers[leader]);
    const hasLeaderChanged = suggested.join() !== offered(before.answers[leader]).join();
    const isVacant = !answers[at].suggested.length || (before.answers[at].own.length > 0 && suggested.length > 0);
    if ((hasLeaderChanged || isVacant) && suggested.join() !== answers[at].suggested.join()) answers[at] = { ...answers[at], suggested };
  });
  return answers.some((answer, at) => answer !== work.answers[at]) ? { ...work, answers } : work;
}
