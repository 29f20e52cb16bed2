/** The text so far: a tally of the words before the caret. It depends on the text alone, whatever was asked before. */

import { opensSentence } from "./lexicon.js";
import { Tally } from "./tally.js";

/**
 * @import { Tokenizer } from "../engine/tokens.js"
 * @import { Lexicon, Term } from "./lexicon.js"
 * @import { Word } from "./tally.js"
 */

/** The window holds at least this many characters. Its start moves in steps, so typing mostly just extends it. */
const WINDOW = 2500;
const STEP = 500;
/** Keeps the words of a short text from passing for very common ones. */
const LENGTH_PRIOR = 300;
const SPACE = 32;

export class RecentText {
  #tokenizer;
  #lexicon;
  #tally = new Tally();
  /** @type {Map<string, { term: Term, word: Word }[]>} The tally's words, by root. */
  #families = new Map();
  /** The text in the tally. It ends at a space, which no token reaches across. */
  #counted = "";
  /** @type {Word | undefined} */
  #previous;
  /** @type {Word | undefined} */
  #beforeThat;

  /**
   * @param {Tokenizer} tokenizer
   * @param {Lexicon} lexicon
   */
  constructor(tokenizer, lexicon) {
    this.#tokenizer = tokenizer;
    this.#lexicon = lexicon;
  }

  /**
   * Good until the next call.
   * @param {string} text
   */
  tallyOf(text) {
    const settled = windowOf(text);
    if (settled === this.#counted) return this.#tally;
    if (!settled.startsWith(this.#counted)) {
      this.#tally = new Tally();
      this.#families.clear();
      this.#counted = "";
      this.#previous = this.#beforeThat = undefined;
    }
    for (const token of this.#tokenizer.tokens(settled.slice(this.#counted.length))) this.#count(token);
    this.#counted = settled;
    return this.#tally;
  }

  /**
   * How many times as common as in the corpus the word's other forms are, in the text last asked about.
   * Two words are taken for forms of one when they agree up to the last letter of the shorter.
   * @param {Term} term
   */
  relatives({ root, key, rate }) {
    let excess = 0;
    for (const { term, word } of this.#families.get(root) ?? []) {
      const stem = key.slice(0, Math.min(key.length, term.key.length) - 1);
      if (term.key !== key && term.key.startsWith(stem)) excess += word.run.count / (rate + term.rate);
    }
    return excess / (this.#tally.clock + LENGTH_PRIOR);
  }

  /** @param {string} token */
  #count(token) {
    const atStart = !this.#previous?.isWord && opensSentence(this.#previous?.spelling);
    const term = this.#lexicon.term(token, atStart);
    const word = this.#tally.enter(term);
    if (!word.run.count && term.root && term.isWord) {
      this.#families.set(term.root, [...(this.#families.get(term.root) ?? []), { term, word }]);
    }
    if (!atStart) word.spelling = term.word;
    this.#tally.count(word, this.#previous, this.#beforeThat);
    this.#beforeThat = this.#previous;
    this.#previous = word;
  }
}

/**
 * The end of the text, from one space to the last. A text that fits starts with a line break, as a sentence does.
 * @param {string} text
 */
function windowOf(text) {
  let start = Math.max(0, Math.floor((text.length - WINDOW) / STEP) * STEP);
  let end = text.length;
  while (end > start && text.charCodeAt(end - 1) > SPACE) end--;
  if (!start) return "\n" + text.slice(0, end);
  while (start < end && text.charCodeAt(start) > SPACE) start++;
  return text.slice(start, end);
}
