/**
 * How the vocabulary's words end. Two kinds of context predict an ending:
 *
 * - The last letters. Many words go on from "ati" with "on".
 * - A relative: the commonest word with the stem. Many in "-ling" have a rarer one in "-led", so "l-ing" predicts "ed".
 */

import { breathe } from "../engine/files.js";
import { lettersOf } from "./letter-tree.js";
import { SHORTEST_STEM } from "./lexicon.js";

/**
 * @import { Spelling } from "../engine/spelling.js"
 * @import { LetterTree } from "./letter-tree.js"
 * @typedef {{ key: string, text: string }} Ending "s" is the key of both "s" and "'s".
 * @typedef {{ endings: Ending[], chances: number[] }} Row The likeliest first.
 */

export const LONGEST_ENDING = 3;
/** How many last letters make a context. */
export const TAILS = [2, 3];

const MOST_EXAMPLES = 25_000;
const WORDS_A_SLICE = 50;
const ENDINGS_A_ROW = 8;
const DISCOUNT = 0.5;
const PRIOR = 4;

/**
 * The contexts of a stem whose relative has these letters, with its last letter and without. None if much follows.
 * @param {string[]} relative
 * @param {number} stem How many letters.
 */
export function relativeContexts(relative, stem) {
  const rest = "-" + relative.slice(stem).join("");
  return relative.length - stem > LONGEST_ENDING ? [] : [relative[stem - 1] + rest, rest];
}

/**
 * What is left of a text after the part that makes this much of its key: "'s" of "Ada's", after three.
 * @param {Spelling} spelling
 * @param {Ending} spelled
 * @param {number} length
 */
export function restOf(spelling, { key, text }, length) {
  let cut = length;
  if (text.length !== key.length) while (spelling.fold(text.slice(0, cut)).length < length) cut++;
  return text.slice(cut);
}

/**
 * @param {string[]} words By id.
 * @param {Spelling} spelling
 * @param {LetterTree} tree
 * @returns {Promise<Map<string, Row>>} By context.
 */
export async function studyEndings(words, spelling, tree) {
  const study = new Study(words, spelling, tree);
  const ids = tree.word.filter(Boolean);
  // A large vocabulary is sampled in runs of neighbours, so that relatives stay together.
  const stride = WORDS_A_SLICE * Math.ceil(ids.length / MOST_EXAMPLES);
  for (let start = 0; start < ids.length; start += stride) {
    for (const id of ids.subarray(start, start + WORDS_A_SLICE)) study.read(id);
    await breathe();
  }
  return study.rows();
}

class Study {
  #words;
  #spelling;
  #tree;
  /** @type {Map<string, Ending>} By text. */
  #endings = new Map();
  /** @type {Map<string, { occasions: number, counts: Map<Ending, number> }>} */
  #contexts = new Map();

  /**
   * @param {string[]} words
   * @param {Spelling} spelling
   * @param {LetterTree} tree
   */
  constructor(words, spelling, tree) {
    this.#words = words;
    this.#spelling = spelling;
    this.#tree = tree;
  }

  /**
   * Count a word's endings, and the occasions on which it could have had one.
   * @param {number} id
   */
  read(id) {
    const spelled = {
      key: this.#spelling.fold(this.#words[id]),
      text: this.#spelling.lower(this.#words[id]),
    };
    const letters = Array.from(spelled.key);
    const relatives = this.#tree.path(lettersOf(spelled.key)).map((node) => this.#tree.best[node]);
    for (let stem = TAILS[0]; stem <= letters.length; stem++) {
      const isNearEnd = letters.length - stem <= LONGEST_ENDING;
      const ending =
        isNearEnd && stem < letters.length ? this.#ending(spelled, letters.slice(stem).join("")) : undefined;
      for (const tail of TAILS)
        if (tail <= stem) this.#count(letters.slice(stem - tail, stem).join(""), 1, ending);
      if (!isNearEnd || stem < SHORTEST_STEM) continue;
      const relative = relatives[stem];
      if (relative === id)
        for (const context of relativeContexts(letters, stem)) this.#count(context, 1, undefined);
      else if (relative !== relatives[stem + 1]) {
        const relativeLetters = Array.from(this.#spelling.fold(this.#words[relative]));
        for (const context of relativeContexts(relativeLetters, stem)) this.#count(context, 0, ending);
      }
    }
  }

  async rows() {
    /** @type {Map<string, Row>} */
    const rows = new Map();
    for (const [context, { occasions, counts }] of this.#contexts) {
      const repeated = [...counts].filter(([, count]) => count > 1);
      if (!repeated.length) continue;
      const best = repeated.sort((one, other) => other[1] - one[1]).slice(0, ENDINGS_A_ROW);
      const chances = best.map(([, count]) => (count - DISCOUNT) / (occasions + PRIOR));
      rows.set(context, { endings: best.map(([ending]) => ending), chances });
      await breathe();
    }
    return rows;
  }

  /**
   * @param {Ending} word
   * @param {string} key The end of the word's.
   */
  #ending(word, key) {
    const text = restOf(this.#spelling, word, word.key.length - key.length);
    if (!this.#endings.has(text)) this.#endings.set(text, { key, text });
    return this.#endings.get(text);
  }

  /**
   * @param {string} context
   * @param {number} occasions
   * @param {Ending | undefined} ending
   */
  #count(context, occasions, ending) {
    let seen = this.#contexts.get(context);
    if (!seen) this.#contexts.set(context, (seen = { occasions: 0, counts: new Map() }));
    seen.occasions += occasions;
    if (ending) seen.counts.set(ending, (seen.counts.get(ending) ?? 0) + 1);
  }
}
