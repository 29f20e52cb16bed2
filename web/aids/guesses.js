/** Candidates that the typed letters do not simply start: corrections, and words that nobody has seen. */

import { UNKNOWN_ID } from "../engine/tokens.js";
import { Corrector } from "./corrections.js";
import { studyEndings } from "./endings.js";
import { Forms } from "./forms.js";
import { growTree, lettersOf } from "./letter-tree.js";
import { LONGEST_WORD, SHORTEST_STEM } from "./lexicon.js";

/**
 * @import { Engine } from "../engine/engine.js"
 * @import { Candidates } from "./candidates.js"
 * @import { Lexicon, Term } from "./lexicon.js"
 * @import { Slips } from "./slips.js"
 * @import { Tally } from "./tally.js"
 */

/** So few letters are a slip away from too many words, unless they start too few. */
const CORRECT_FROM = 3;
const CORRECT_ANYWAY_FROM = 2;
const CORRECT_OWN_FROM = 4;
const OWN_WORDS_TRIED = 200;
const MOST_OWN = 5;
const MOST_FORMS = 3;
/** The context may make a word this many times likelier than its count says. */
const HOPE = 10;
/** The rate at which a writer is taken to mean a word that they have typed once. */
const ONCE_RATE = 0.000_003;

/**
 * Works in slices, so that no keystroke waits for it.
 * @param {Engine} engine
 * @param {Lexicon} lexicon
 * @param {Slips} slips
 */
export async function prepareGuesser({ spelling, blocked }, lexicon, slips) {
  const { vocabulary } = lexicon;
  const tree = await growTree({ vocabulary, spelling });
  const forms = new Forms(
    vocabulary.words,
    spelling,
    tree,
    await studyEndings(vocabulary.words, spelling, tree),
  );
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
    if (found.key.length > LONGEST_WORD || found.key.length < (toBeat ? CORRECT_FROM : CORRECT_ANYWAY_FROM))
      return;
    const { vocabulary, corpusSize } = this.#lexicon;
    for (const { id, odds } of this.#corrector.search(lettersOf(found.key), (toBeat * corpusSize) / HOPE)) {
      found.add(this.#lexicon.term(vocabulary.words[id]), odds);
    }
  }

  /**
   * The same for the writer's own words: the commonest of all, and of those that start with the typed letter or two.
   * @param {Candidates} found
   * @param {Tally} tally
   */
  addOwnCorrections(found, tally) {
    const { key } = found;
    if (key.length < CORRECT_OWN_FROM || key.length > LONGEST_WORD) return;
    const typed = lettersOf(key);
    let left = MOST_OWN;
    for (const start of ["", key[0], key]) {
      for (const { word } of tally.shelf(start).slice(0, OWN_WORDS_TRIED)) {
        const odds = mayBeOneSlip(key, word.key) ? this.#slips.between(typed, lettersOf(word.key)) : 0;
        if (odds && found.add(this.#lexicon.term(word.spelling), odds) && !--left) return;
      }
    }
  }

  /** @param {Candidates} found */
  addForms(found) {
    if (found.key.length < SHORTEST_STEM) return;
    let left = MOST_FORMS;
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
      const own = (ONCE_RATE + (term.id === UNKNOWN_ID ? 0 : term.rate)) * this.#lexicon.corpusSize;
      const [likeliest] = this.#corrector.search(lettersOf(term.key), own);
      this.#trust.set(term, (trust = likeliest ? (own / likeliest.worth) ** 2 : 1));
    }
    return trust;
  }

  /** @param {string} key */
  #hasBlockedStem(key) {
    for (let length = SHORTEST_STEM; length < key.length; length++)
      if (this.#blocked.has(key.slice(0, length))) return true;
    return false;
  }
}

/**
 * A quick test that passes over most words: one slip moves no letter by more than a place, and brings in only one.
 * @param {string} typed
 * @param {string} meant
 */
function mayBeOneSlip(typed, meant) {
  let strays = 0;
  for (let index = 0; index < typed.length && strays < 2; index++) {
    const letter = typed.charCodeAt(index);
    if (letter === meant.charCodeAt(index)) continue;
    if (letter !== meant.charCodeAt(index + 1) && letter !== meant.charCodeAt(index - 1)) strays++;
  }
  return strays < 2;
}
