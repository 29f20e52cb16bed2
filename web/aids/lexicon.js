/** Tokens as the aids see them: tied to the vocabulary's words where it has them, and standing alone where not. */

import { APOSTROPHE } from "../engine/spelling.js";
import { BREAK, UNKNOWN_ID } from "../engine/tokens.js";

/**
 * @import { Engine } from "../engine/engine.js"
 * @import { Spelling } from "../engine/spelling.js"
 * @typedef {object} Term
 * @property {string} word The usual spelling.
 * @property {string} key The search key.
 * @property {string} name What its spellings share: see `nameOf`.
 * @property {string} root The key's first letters, which other forms of the word share; "" if it is too short.
 * @property {number} id In the vocabulary, or UNKNOWN_ID.
 * @property {number} rate Its share of the corpus. An unknown word counts as seen once.
 * @property {boolean} isWord
 * @property {boolean} hidden Whether the site never volunteers it.
 * @property {boolean} capital
 */

export const LONGEST_WORD = 48;
export const SHORTEST_STEM = 3;
const MOST_CACHED = 8000;
const OPENER = /^[\p{Ps}\p{Pi}\p{Pf}\p{Pd}\p{So}"'*:.¿¡]+$/u;
const CAPITAL = /^\p{Lu}/u;

/**
 * The search key with its apostrophes: "New" and "new" have one name, and "he'll" and "hell" have two.
 * @param {Spelling} spelling
 * @param {string} word Normalised.
 */
export function nameOf(spelling, word) {
  return word
    .split(APOSTROPHE)
    .map((part) => spelling.fold(part))
    .join(APOSTROPHE);
}

/**
 * Whether a capital after this token may be the sentence's, and so says nothing of the word.
 * @param {string | undefined} token
 */
export function opensSentence(token) {
  return !token || token === BREAK || OPENER.test(token);
}

/** @param {string} word */
export function startsWithCapital(word) {
  return CAPITAL.test(word);
}

/** Tied to one vocabulary: when the engine's grows, make another. */
export class Lexicon {
  #engine;
  /** @type {Map<string, Term>} */
  #inside = new Map();
  /** @type {Map<string, Term>} */
  #atStart = new Map();

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    this.vocabulary = engine.vocabulary;
    this.corpusSize = this.vocabulary.counts.reduce((sum, count) => sum + count, 1);
  }

  /** @param {string} token */
  term(token, atStart = false) {
    const cache = atStart ? this.#atStart : this.#inside;
    let term = cache.get(token);
    if (!term) {
      if (cache.size === MOST_CACHED) cache.clear();
      cache.set(token, (term = this.#lookUp(token, atStart && !this.#engine.tokenizer.tokenized)));
    }
    return term;
  }

  /**
   * @param {string} token
   * @param {boolean} atStart
   * @returns {Term}
   */
  #lookUp(token, atStart) {
    const { spelling, tokenizer, blocked } = this.#engine;
    const { words, counts, hidden } = this.vocabulary;
    const key = spelling.fold(token);
    const name = token.includes(APOSTROPHE) ? nameOf(spelling, token) : key;
    let id = this.vocabulary.find(token, atStart);
    if (words[id] !== token && nameOf(spelling, words[id]) !== name) id = UNKNOWN_ID;
    const word = id ? words[id] : atStart ? withoutFirstCapital(spelling, token) : token;
    const isWord = tokenizer.isWord(token);
    return {
      word,
      key,
      name,
      root: key.length < SHORTEST_STEM ? "" : key.slice(0, SHORTEST_STEM),
      id,
      rate: (counts[id] || 1) / this.corpusSize,
      isWord,
      hidden: id ? hidden[id] > 0 : !isWord || blocked.has(key) || key.length > LONGEST_WORD,
      capital: startsWithCapital(word),
    };
  }
}

/**
 * "Welcome" -> "welcome", but "NASA" and "McCoy" stay.
 * @param {Spelling} spelling
 * @param {string} word
 */
function withoutFirstCapital(spelling, word) {
  return /.\p{Lu}/u.test(word) ? word : spelling.lower(word);
}
