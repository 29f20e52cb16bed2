/**
 * Words outside the vocabulary, guessed from how the words inside it end. Two kinds of context predict an ending:
 *
 * - A known word with the same stem. Many words in "-ing" have a rarer relative in "-ed", so "fizzling" suggests "fizzled".
 * - The last letters typed. Many words go on from "ati" to "ation".
 */

import { breathe } from "../engine/files.js";
import { lettersOf } from "./letter-tree.js";

/**
 * @import { Engine } from "../engine/engine.js"
 * @import { LetterTree } from "./letter-tree.js"
 * @typedef {{ key: string, text: string }} Ending
 * @typedef {{ endings: Ending[], chances: number[] }} Row The likeliest first.
 * @typedef {{ word: string, share: number }} Form With its share of all unknown words.
 */

export const FORMS = {
  shortestStem: 3,
  longestEnding: 4,
  longestDropped: 2,
  /** How many last letters make a context, and what each length counts for. */
  tails: [[3, 1], [2, 0.3]],
  /** The chance that an unknown word goes on with any one likely letter. */
  letter: 0.12,
  relative: 0.5,
  tail: 0.1,
  most: 5,
  prior: 4,
  inRow: 8,
};
const MOST_EXAMPLES = 30_000;
const WORDS_A_SLICE = 100;

/**
 * @param {Pick<Engine, "vocabulary" | "spelling">} engine
 * @param {LetterTree} tree
 */
export async function studyForms({ vocabulary, spelling }, tree) {
  const forms = new Forms(vocabulary.words, spelling, tree);
  const counts = new EndingCounts();
  const ids = tree.word.filter(Boolean);
  // Runs of neighbours, so that relatives stay together in a sample.
  const stride = WORDS_A_SLICE * Math.ceil(ids.length / MOST_EXAMPLES);
  for (let start = 0; start < ids.length; start += stride) {
    for (const id of ids.subarray(start, start + WORDS_A_SLICE)) forms.study(id, counts);
    await breathe();
  }
  forms.rows = await counts.rows();
  return forms;
}

export class Forms {
  /** @type {Map<string, Row>} By context. */
  rows = new Map();
  #words;
  #spelling;
  #tree;

  /**
   * @param {string[]} words By id.
   * @param {Engine["spelling"]} spelling
   * @param {LetterTree} tree
   */
  constructor(words, spelling, tree) {
    this.#words = words;
    this.#spelling = spelling;
    this.#tree = tree;
  }

  /**
   * Count a word's endings, and the contexts in which it could have had others.
   * @param {number} id
   * @param {EndingCounts} counts
   */
  study(id, counts) {
    const word = this.#words[id];
    const letters = Array.from(this.#spelling.fold(word));
    const path = this.#tree.path(lettersOf(letters.join("")));
    const { best } = this.#tree;
    for (let stem = FORMS.tails.at(-1)[0]; stem <= letters.length; stem++) {
      const left = letters.length - stem;
      const ending = left > 0 && left <= FORMS.longestEnding ? this.#endingOf(word, letters, stem) : undefined;
      for (const [length] of FORMS.tails) {
        if (stem >= length) counts.count(letters.slice(stem - length, stem).join(""), ending, 1);
      }
      if (stem < FORMS.shortestStem || left > FORMS.longestEnding) continue;
      const anchor = best[path[stem]];
      const context = this.#relativeContext(anchor, stem);
      if (anchor === id) counts.count(context, undefined, 1);
      else if (best[path[stem + 1]] !== anchor) counts.count(context, ending, 0);
    }
  }

  /**
   * The likeliest completions. Some may be known words.
   * @param {string} prefix As typed.
   * @param {string} key
   * @returns {Form[]}
   */
  complete(prefix, key) {
    const typed = Array.from(key);
    /** @type {Map<string, number>} By what follows the typed letters. */
    const shares = new Map();
    /** @type {(context: string | undefined, stem: string, weight: number) => void} */
    const extend = (context, stem, weight) => {
      const row = context === undefined ? undefined : this.rows.get(context);
      row?.endings.forEach((ending, index) => {
        const whole = stem + ending.key;
        if (whole.length <= key.length || !whole.startsWith(key)) return;
        const rest = stem.length > key.length ? stem.slice(key.length) + ending.text : this.#after(ending.text, ending.key, key.length - stem.length);
        shares.set(rest, (shares.get(rest) ?? 0) + weight * row.chances[index]);
      });
    };
    for (const [length, weight] of FORMS.tails) {
      if (typed.length >= length) extend(typed.slice(-length).join(""), key, weight * FORMS.tail * FORMS.letter ** typed.length);
    }
    const { best } = this.#tree;
    const path = this.#tree.path(lettersOf(key));
    const weight = FORMS.relative / this.#words.length;
    for (let stem = Math.max(FORMS.shortestStem, typed.length - FORMS.longestEnding + 1); stem < path.length; stem++) {
      extend(this.#relativeContext(best[path[stem]], stem), typed.slice(0, stem).join(""), weight);
    }
    if (path.length > typed.length) {
      const anchor = best[path[typed.length]];
      const letters = Array.from(this.#spelling.fold(this.#words[anchor]));
      for (let stem = Math.max(typed.length + 1, letters.length - FORMS.longestDropped); stem <= letters.length; stem++) {
        extend(this.#relativeContext(anchor, stem), letters.slice(0, stem).join(""), weight);
      }
    }
    const start = prefix.replace(/['\u200c]$/, "");
    return [...shares].sort((one, other) => other[1] - one[1]).map(([rest, share]) => ({ word: start + rest, share }));
  }

  /**
   * The stem's last letter and what a known word has after it; nothing if that is long.
   * @param {number} id
   * @param {number} stem How many letters.
   */
  #relativeContext(id, stem) {
    const letters = Array.from(this.#spelling.fold(this.#words[id]));
    return letters.length - stem > FORMS.longestDropped ? undefined : letters[stem - 1] + "-" + letters.slice(stem).join("");
  }

  /**
   * @param {string} word
   * @param {string[]} letters Of its key.
   * @param {number} stem
   */
  #endingOf(word, letters, stem) {
    const skipped = letters.slice(0, stem).join("");
    return { key: letters.slice(stem).join(""), text: this.#spelling.lower(this.#after(word, letters.join(""), skipped.length)) };
  }

  /**
   * What follows the start of a text that makes this much of its key: "'s" in "Ada's", after three.
   * @param {string} text
   * @param {string} key
   * @param {number} length
   */
  #after(text, key, length) {
    let cut = length;
    if (text.length !== key.length) while (this.#spelling.fold(text.slice(0, cut)).length < length) cut++;
    return cut ? text.slice(cut).replace(/^\p{M}+(?=.)/u, (marks) => (this.#spelling.fold(marks) ? marks : "")) : text;
  }
}

class EndingCounts {
  /** @type {Map<string, Ending>} One object for each text. */
  #endings = new Map();
  /** @type {Map<string, { occasions: number, counts: Map<Ending, number> }>} */
  #contexts = new Map();

  /**
   * @param {string | undefined} context
   * @param {Ending | undefined} ending
   * @param {number} occasions
   */
  count(context, ending, occasions) {
    if (context === undefined) return;
    let seen = this.#contexts.get(context);
    if (!seen) this.#contexts.set(context, (seen = { occasions: 0, counts: new Map() }));
    seen.occasions += occasions;
    if (!ending) return;
    const shared = this.#endings.get(ending.text) ?? ending;
    this.#endings.set(ending.text, shared);
    seen.counts.set(shared, (seen.counts.get(shared) ?? 0) + 1);
  }

  async rows() {
    /** @type {Map<string, Row>} */
    const rows = new Map();
    for (const [context, { occasions, counts }] of this.#contexts) {
      const common = [...counts].filter(([, count]) => count > 1).sort((one, other) => other[1] - one[1]).slice(0, FORMS.inRow);
      if (!common.length) continue;
      rows.set(context, { endings: common.map(([ending]) => ending), chances: common.map(([, count]) => (count - 0.5) / (occasions + FORMS.prior)) });
      await breathe();
    }
    return rows;
  }
}
