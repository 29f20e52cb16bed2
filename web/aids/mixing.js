/** A candidate's evidence -> its score. `benchmarks/aids/tune.js` fits the weights. */

/**
 * @import { Candidate } from "./candidate.js"
 * @import { Sightings } from "./tally.js"
 *
 * @typedef {object} Level The weights for a tally's words, its pairs or its triples.
 * @property {number} weight
 * @property {number} power Above 1, a second sighting counts for more than the first.
 * @property {number} prior Keeps a few sightings from passing for a habit.
 * @property {number} freshness What having just been seen adds.
 * @typedef {{ levels: Level[], fading: number, fitPower: number }} TallyWeights Freshness halves after `fading` tokens.
 */

export const WEIGHTS = {
  recent: {
    levels: [
      { weight: 0.24, power: 1.5, prior: 360, freshness: 2 },
      { weight: 0.14, power: 2.3, prior: 3.4, freshness: 0.5 },
      { weight: 0.11, power: 1, prior: 0.3, freshness: 0.5 },
    ],
    fading: 120,
    fitPower: 0.9,
  },
  personal: {
    levels: [
      { weight: 0.8, power: 0.8, prior: 3600, freshness: 7 },
      { weight: 0.12, power: 1.35, prior: 5, freshness: 3.7 },
      { weight: 0.47, power: 1.3, prior: 6, freshness: 2.5 },
    ],
    fading: 87,
    fitPower: 1,
  },
  /** What other forms of a word, in the text so far, do for it. */
  relatives: 0.12,
  /** A small word after a typed capital, inside a sentence. */
  unwantedSmall: 0.04,
  /** A capitalised word after a typed small letter. */
  unwantedCapital: 0.1,
};

/** A network has read the text so far itself, so before a letter is typed that text counts only this much again. */
export const BESIDE_NETWORK = 0.4;

/** The chance of a word that the person added, before they have used it. */
const ADDED = 0.0003;

/**
 * The engine's probability, plus what each tally adds, times the chance of typing these letters for the word.
 * @param {Candidate} candidate
 * @param {number} [soFar] How much the text so far counts.
 */
export function mix(candidate, soFar = 1) {
  const { probability, fit, relatives, recent, personal, trust, added, casing, odds } = candidate;
  let chance = probability * (1 + soFar * WEIGHTS.relatives * relatives) + (added ? ADDED : 0);
  if (recent) chance += soFar * trust * fromTally(recent, fit, WEIGHTS.recent);
  if (personal) chance += trust * fromTally(personal, fit, WEIGHTS.personal);
  if (casing) chance *= casing > 0 ? WEIGHTS.unwantedCapital : WEIGHTS.unwantedSmall;
  return chance * odds;
}

/**
 * A word's own count knows nothing of the context, so it counts only as far as the engine finds the word fitting.
 * @param {Sightings[]} sightings Of the word, and of the pair and the triple that it would end.
 * @param {number} fit
 * @param {TallyWeights} weights
 */
function fromTally(sightings, fit, { levels, fading, fitPower }) {
  let chance = 0;
  for (let level = 0; level < sightings.length; level++) {
    const { count, occasions, age } = sightings[level];
    const { weight, power, prior, freshness } = levels[level];
    const share = (count === 1 ? 1 : count ** power) / (occasions + prior);
    chance += weight * share * (1 + freshness / (1 + age / fading)) * (level ? 1 : fit ** fitPower);
  }
  return chance;
}
