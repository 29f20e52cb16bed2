/** Scored candidates -> the few that are shown. */

/**
 * @import { Suggestion } from "../engine/engine.js"
 * @import { Candidate } from "./candidate.js"
 * @import { Candidates } from "./candidates.js"
 */

/** What another spelling of a listed word counts for, until the whole word is typed. */
const VARIANT = 0.03;
/** A guess with less than this share of the best word's score is noise, and an empty slot is better. */
const LEAST_CORRECTION = 0.0005;
const LEAST_FORM = 0.003;

/**
 * @param {Candidates} found
 * @param {number} k
 * @param {string[]} passed Words that were shown earlier for this word.
 * @returns {Suggestion[]}
 */
export function fillSlots(found, k, passed) {
  let best = 0;
  let completions = 0;
  // The engine's probabilities sum to 1, and the aids add to them.
  let total = 1;
  for (const { score, probability, odds, formShare } of found.all) {
    best = Math.max(best, score);
    total += Math.max(0, score - probability);
    if (odds === 1 && !formShare) completions++;
  }
  /** @type {Suggestion[]} */
  const ranked = [];
  /** @type {(candidate: Candidate, factor: number) => void} */
  const rank = (candidate, factor) => {
    // The word as typed saves no keystroke, so it gives way where longer ones can fill the slots.
    if (candidate.score <= best * leastShare(candidate) || (completions > k && found.isTypedOut(candidate)))
      return;
    ranked.push({ word: candidate.word, score: (candidate.score * factor) / total });
  };
  for (const candidate of found.all) {
    rank(candidate, 1);
    for (const variant of candidate.variants ?? []) {
      if (variant.word !== candidate.word) rank(variant, variant.term.key === found.key ? 1 : VARIANT);
    }
  }
  ranked.sort((one, other) => other.score - one.score);
  return (passed.length ? freshFirst(ranked, passed) : ranked).slice(0, k);
}

/** @param {Candidate} candidate */
function leastShare({ odds, formShare }) {
  if (formShare) return LEAST_FORM;
  return odds < 1 ? LEAST_CORRECTION : 0;
}

/**
 * The best word keeps its slot even when passed, for the typist who looks up only now.
 * @param {Suggestion[]} ranked
 * @param {string[]} passed
 */
function freshFirst(ranked, passed) {
  const isStale = ranked.map(({ word }, rank) => rank > 0 && passed.includes(word));
  return [...ranked.filter((_, rank) => !isStale[rank]), ...ranked.filter((_, rank) => isStale[rank])];
}
