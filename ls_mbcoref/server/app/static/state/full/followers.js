// Which suggestions go along when a mention of the full task changes its entity. Nobody's own answer ever does.
import { folded } from "../folding.js";
import { NO_REFERENCE } from "../sheet.js";
import { entityKeys, mentionsOf } from "./chains.js";

/**
 * @import {Sheet} from "../sheet.js"
 * @import {Work} from "../work.js"
 */

/**
 * The suggestions that hang on this mention. They hang through one that was removed or has left the chain, but not
 * through one that the annotator has confirmed in it.
 * @param {Work} work
 * @param {number} at
 * @returns {number[]}
 */
export function followersOf(work, at) {
  const { answers } = work;
  const leaders = leadersOf(work);
  const entity = entityKeys(answers[at]).join();
  return answers.flatMap(({ own, suggested }, index) => {
    const mine = suggested.join();
    if (own.length || mine === NO_REFERENCE || (mine && entity && mine !== entity)) return [];
    const holdsIt = (/** @type {string[]} */ confirmed) => confirmed.length > 0 && (!mine || confirmed.join() === mine);
    let leader = leaders[index];
    while (leader !== undefined && leader !== at && !holdsIt(answers[leader].own)) leader = leaders[leader];
    return leader === at ? [index] : [];
  });
}

/**
 * @param {Work} work
 * @param {number[]} followers
 * @param {string[]} suggested
 * @returns {Work}
 */
export function withSuggestion(work, followers, suggested) {
  return { ...work, answers: work.answers.map((answer, at) => (followers.includes(at) ? { ...answer, suggested } : answer)) };
}

/**
 * A missed mention is marked because another refers to the same thing, and most often that one has the same words.
 * @param {Sheet} sheet
 * @param {Work} work
 * @param {number} at The mention that has just been marked.
 * @returns {{work: Work, news: string}}
 */
export function withNamesakeJoined({ passage }, work, at) {
  const words = mentionsOf(work).map(({ place }) => folded(passage.words(place)));
  const namesake = work.answers.findLast((answer, other) => other < at && words[other] === words[at] && entityKeys(answer).length === 1);
  if (!namesake) return { work, news: "" };
  return { work: withSuggestion(work, [at], entityKeys(namesake)), news: "The same words were marked before." };
}

/**
 * A follower that opens with no suggestion takes its leader's.
 * @param {Work} work
 * @returns {Work}
 */
export function withVacanciesFilled(work) {
  const answers = [...work.answers];
  leadersOf(work).forEach((leader, at) => {
    if (leader === undefined || answers[leader].own.length || answers[at].own.length || answers[at].suggested.length) return;
    if (!mentionsOf(work)[leader].isAloneByDefault) answers[at] = { ...answers[at], suggested: entityKeys(answers[leader]) };
  });
  return { ...work, answers };
}

/**
 * The index of each mention's leader. A leader has a lower number, so there is no circle.
 * @param {Work} work
 */
function leadersOf(work) {
  const indices = new Map(mentionsOf(work).map(({ number }, at) => [number, at]));
  return mentionsOf(work).map(({ number, follows }) => (follows !== undefined && follows < number ? indices.get(follows) : undefined));
}
