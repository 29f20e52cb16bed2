/** One word that might be meant at the caret, with the evidence for it. */

import { UNKNOWN_ID } from "../engine/tokens.js";

/**
 * @import { Term } from "./lexicon.js"
 * @import { Sightings } from "./tally.js"
 */

const USUAL_UNKNOWN_SHARE = 0.02;
const LEAST_UNKNOWN_SHARE = 0.004;

export class Candidate {
  /** The engine's, once it has been asked. */
  probability = NaN;
  /** How much likelier the word is here than anywhere. */
  fit = 1;
  /** @type {Sightings[] | undefined} */
  recent;
  /** @type {Sightings[] | undefined} */
  personal;
  added = false;
  /** How many times as common as in the corpus its other forms are, in the text so far. */
  relatives = 0;
  /** How far its sightings are taken to be meant, and not slips. */
  trust = 1;
  /** 1 if it has a capital that was not typed, -1 if it lacks one that was. */
  casing = 0;
  /** The chance of typing what was typed for this word, against typing it rightly. */
  odds = 1;
  /** For an unseen form, its share of the unknown words. */
  formShare = 0;
  /** @type {Candidate[] | undefined} The engine's less likely spellings of this name. */
  variants;
  score = 0;

  /** @param {Term} term */
  constructor(term) {
    this.term = term;
    this.word = term.word;
  }

  /** @param {number} probability The engine's; for an unknown word, that of all unknown words. */
  price(probability) {
    const isKnown = this.term.id !== UNKNOWN_ID;
    // A model that kept every word has met no unknown ones, though writers will bring them.
    if (!isKnown) probability = Math.max(probability, LEAST_UNKNOWN_SHARE);
    this.probability = isKnown ? probability : probability * this.formShare;
    this.fit = probability / (isKnown ? this.term.rate : USUAL_UNKNOWN_SHARE);
  }

  /** Whether the writer has used it, but only once. Both tallies may have counted that one time. */
  get isSeenOnce() {
    return !this.added && Math.max(this.recent?.[0].count ?? 0, this.personal?.[0].count ?? 0) === 1;
  }
}
