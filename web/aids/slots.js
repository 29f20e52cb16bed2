/** Scored candidates -> the few that are shown. */

/**
 * @import { Suggestion } from "../engine/engine.js"
 * @import { Candidate, Candidates } from "./candidates.js"
 */

export const SLOTS = {
  /** What another spelling of a word on show counts for, until the whole word is typed. */
  variant: 0.1,
  /** What the word as typed counts for, unless it is the best: it saves no keystroke. */
  asTyped: 0.1,
  /** A guess that is this much less likely than the best word is noise, and an empty slot is better. */
  leastCorrection: 0.0005,
  leastForm: 0.003,
};

/**
 * @param {Candidates} found
 * @param {number} k
 * @param {string[]} passed Words that were shown earlier for this word.
 * @returns {Suggestion[]}
 */
export function fillSlots(found, k, passed) {
  const top = found.all.reduce((most, { score }) => Math.max(most, score), 0);
  /** @type {Suggestion[]} */
  const ranked = [];
  let total = 1;
  for (const candidate of found.all) {
    const { word, score, variants, term } = candidate;
    if (score < top * leastShare(candidate)) continue;
    total += Math.max(0, score - candidate.probability);
    ranked.push({ word, score: word === found.prefix && score < top ? score * SLOTS.asTyped : score });
    for (const variant of variants ?? []) {
      if (variant.word !== word) ranked.push({ word: variant.word, score: variant.score * (term.key === found.key ? 1 : SLOTS.variant) });
    }
  }
  ranked.sort((one, other) => other.score - one.score);
  const shown = (passed.length ? freshFirst(ranked, passed) : ranked).slice(0, k);
  for (const suggestion of shown) suggestion.score /= total;
  return shown;
}

/** @param {Candidate} candidate */
function leastShare({ odds, formShare }) {
  if (formShare) return SLOTS.leastForm;
  return odds < 1 ? SLOTS.leastCorrection : 0;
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
