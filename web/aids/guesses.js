/** Candidates that the typed letters do not simply start: corrections, and words that nobody has seen. */

import { UNKNOWN_ID } from "../engine/tokens.js";
import { Corrector } from "./corrections.js";
import { studyForms } from "./forms.js";
import { growTree, lettersOf } from "./letter-tree.js";

/**
 * @import { Engine } from "../engine/engine.js"
 * @import { Candidates } from "./candidates.js"
 * @import { Forms } from "./forms.js"
 * @import { Lexicon, Term } from "./lexicon.js"
 * @import { Slips } from "./slips.js"
 * @import { Tally } from "./tally.js"
 */

export const GUESS = {
  correctFrom: 3,
  correctOwnFrom: 4,
  formsFrom: 3,
  mostForms: 3,
  /** The context may make a word this many times likelier than its count says. */
  hope: 10,
  ownWordsTried: 300,
  /** A word that a slip explains this well, or better, is not yet believed. */
  slipRate: 0.000_003,
};

/**
 * Works in slices, so that no keystroke waits for it.
 * @param {Engine} engine
 * @param {Lexicon} lexicon
 * @param {Slips} slips
 */
export async function prepareGuesser({ spelling, blocked }, lexicon, slips) {
  const { vocabulary } = lexicon;
  const tree = await growTree({ vocabulary, spelling });
  const forms = await studyForms({ vocabulary, spelling }, tree);
  return new Guesser(lexicon, slips, new Corrector(tree, slips, vocabulary.counts), forms, blocked);
}

export class Guesser {
  #lexicon;
  #slips;
  #corrector;
  #forms;
  #blocked;
  /** @type {WeakMap<Term, number>} */
  #trust = new WeakMap();

  /**
   * @param {Lexicon} lexicon
   * @param {Slips} slips
   * @param {Corrector} corrector
   * @param {Forms} forms
   * @param {Set<string>} blocked
   */
  constructor(lexicon, slips, corrector, forms, blocked) {
    this.#lexicon = lexicon;
    this.#slips = slips;
    this.#corrector = corrector;
    this.#forms = forms;
    this.#blocked = blocked;
  }

  /**
   * @param {Candidates} found
   * @param {number} toBeat The probability of the last word that would be shown without them.
   */
  addCorrections(found, toBeat) {
    if (found.key.length < (toBeat ? GUESS.correctFrom : 2)) return;
    const { vocabulary, corpusSize } = this.#lexicon;
    for (const { id, odds } of this.#corrector.search(lettersOf(found.key), (toBeat * corpusSize) / GUESS.hope)) {
      found.add(this.#lexicon.term(vocabulary.words[id]), odds);
    }
  }

  /**
   * The same for the writer's own words: those with the typed first letter, and the commonest of the rest.
   * @param {Candidates} found
   * @param {Tally} tally
   */
  addOwnCorrections(found, tally) {
    const { key } = found;
    if (key.length < GUESS.correctOwnFrom) return;
    const typed = lettersOf(key);
    const [head, tail] = [key.slice(0, key.length >> 1), key.slice((key.length >> 1) + 1)];
    for (const runs of [tally.shelf(key), tally.shelf("").slice(0, GUESS.ownWordsTried)]) {
      for (const { word } of runs) {
        // One slip leaves one half of the letters whole.
        if (word.key.length < key.length - 1 || !(word.key.startsWith(head) || word.key.includes(tail))) continue;
        const odds = this.#slips.between(typed, lettersOf(word.key));
        if (odds) found.add(this.#lexicon.term(word.spelling), odds);
      }
    }
  }

  /** @param {Candidates} found */
  addForms(found) {
    if (found.key.length < GUESS.formsFrom) return;
    let left = GUESS.mostForms;
    for (const { word, share } of this.#forms.complete(found.prefix, found.key)) {
      const term = this.#lexicon.term(word);
      const candidate = term.id === UNKNOWN_ID && !this.#hasBlockedStem(term.key) && found.add(term);
      if (!candidate) continue;
      candidate.formShare = share;
      if (!--left) return;
    }
  }

  /**
   * The chance that a word which the writer typed once was meant, and was no slip for a far commoner one.
   * @param {Term} term
   */
  trust(term) {
    let trust = this.#trust.get(term);
    if (trust === undefined) {
      const own = GUESS.slipRate * this.#lexicon.corpusSize + term.rate * this.#lexicon.corpusSize;
      const [likeliest] = this.#corrector.search(lettersOf(term.key), own);
      this.#trust.set(term, (trust = likeliest ? (own / likeliest.worth) ** 2 : 1));
    }
    return trust;
  }

  /** @param {string} key */
  #hasBlockedStem(key) {
    for (let length = GUESS.formsFrom; length < key.length; length++) if (this.#blocked.has(key.slice(0, length))) return true;
    return false;
  }
}
