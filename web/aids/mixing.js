/** A candidate's evidence -> its score. `benchmarks/aids/tune.js` fits the weights. */

/**
 * @import { Candidate, Sightings } from "./candidates.js"
 * @typedef {typeof WEIGHTS.recent} TallyWeights
 */

export const WEIGHTS = {
  recent: {
    word: 0.1, wordPrior: 330, wordPower: 1.5, wordFit: 0.68, commonRate: 0.013, fading: 3200, unknown: 0.88,
    pair: 0.073, pairPrior: 4.4, pairPower: 2.2, pairFit: 0.05, triple: 0.091, triplePrior: 0.13,
  },
  personal: {
    word: 0.31, wordPrior: 4200, wordPower: 1.1, wordFit: 0.77, commonRate: 0.0016, fading: 1800, unknown: 0.94,
    pair: 0.039, pairPrior: 80, pairPower: 1.3, pairFit: 0.05, triple: 0.13, triplePrior: 17,
  },
  /** A small word after a typed capital, inside a sentence. */
  unwantedSmall: 0.063,
  /** A capitalised word after a typed small letter. */
  unwantedCapital: 0.15,
  /** The chance of a word that the person added, before they have used it. */
  added: 0.0003,
};

/**
 * The engine's probability, plus what each tally adds, times the chance of typing these letters for the word.
 * @param {Candidate} candidate
 */
export function mix(candidate, weights = WEIGHTS) {
  let chance = candidate.probability;
  if (candidate.recent) chance += candidate.trust * fromTally(candidate.recent, candidate, weights.recent);
  if (candidate.personal) chance += candidate.trust * fromTally(candidate.personal, candidate, weights.personal);
  if (candidate.added) chance += weights.added;
  if (candidate.casing) chance *= candidate.casing > 0 ? weights.unwantedCapital : weights.unwantedSmall;
  return chance * candidate.odds;
}

/**
 * A word's own count matters as far as the word fits here and is otherwise rare, and it fades with distance.
 * Each prior keeps a few sightings from passing for a habit.
 * @param {Sightings} seen
 * @param {Candidate} candidate
 * @param {TallyWeights} weights
 */
function fromTally(seen, { term, fit }, weights) {
  const share = seen.count ** weights.wordPower / (seen.clock + weights.wordPrior);
  const freshness = 1 + weights.fading / (weights.fading + seen.age * 10) * 3;
  let chance = (weights.word * share * freshness * fit ** weights.wordFit) / (1 + term.rate / weights.commonRate);
  if (seen.pairs) {
    const pair = (weights.pair * seen.pairs ** weights.pairPower) / (seen.allPairs + weights.pairPrior);
    const triple = (weights.triple * seen.triples) / (seen.allTriples + weights.triplePrior);
    chance += (pair + triple) * fit ** weights.pairFit;
  }
  return term.id ? chance : chance * weights.unknown;
}
