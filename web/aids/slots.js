/** Scored candidates -> the few that are shown. */

/**
 * @import { Suggestion } from "../engine/engine.js"
 * @import { Candidate } from "./candidates.js"
 */

/**
 * @param {Candidate[]} candidates
 * @param {{ prefix: string, key: string }} typed
 * @param {number} k
 * @param {string[]} passed Words that were shown earlier for this word.
 * @returns {Suggestion[]}
 */
export function fillSlots(candidates, typed, k, passed) {
  const ranked = candidates.sort((one, other) => other.score - one.score);
  const [best, ...rest] = ranked;
  const shown = passed.length ? [best, ...rest.filter(({ word }) => !passed.includes(word)), ...rest.filter(({ word }) => passed.includes(word))] : ranked;
  return best ? shown.slice(0, k).map(({ word, score }) => ({ word, score })) : [];
}
