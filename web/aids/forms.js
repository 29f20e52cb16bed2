/** Words outside the vocabulary: the typed letters, or a known word's stem, with an ending that other words have. */

import { LONGEST_ENDING, relativeContexts, restOf, TAILS } from "./endings.js";
import { lettersOf } from "./letter-tree.js";
import { SHORTEST_STEM } from "./lexicon.js";

/**
 * @import { Spelling } from "../engine/spelling.js"
 * @import { Row } from "./endings.js"
 * @import { LetterTree } from "./letter-tree.js"
 * @typedef {{ context: string, stem: string, share: number }} Stem With its share of all unknown words.
 */

/** The share of unknown words that are other forms of known ones, divided between a stem's two contexts. */
const RELATIVE_SHARES = [0.45, 0.05];
/** The chance that an unknown word goes on with the letter that was typed. */
const LETTER_CHANCE = 0.12;
/** By the length of the context. */
const TAIL_WEIGHTS = [0, 0, 0.03, 0.1];

export class Forms {
  #words;
  #spelling;
  #tree;
  #rows;

  /**
   * @param {string[]} words By id.
   * @param {Spelling} spelling
   * @param {LetterTree} tree
   * @param {Map<string, Row>} rows
   */
  constructor(words, spelling, tree, rows) {
    this.#words = words;
    this.#spelling = spelling;
    this.#tree = tree;
    this.#rows = rows;
  }

  /**
   * The likeliest completions, each with its share of all unknown words. Some may be known words.
   * @param {string} prefix As typed.
   * @param {string} key
   */
  complete(prefix, key) {
    /** @type {Map<string, number>} By what follows the typed letters. */
    const shares = new Map();
    for (const { context, stem, share } of [...tailStems(key), ...this.#relativeStems(key)]) {
      const row = this.#rows.get(context);
      row?.endings.forEach((ending, index) => {
        const whole = stem + ending.key;
        if (whole === key || !whole.startsWith(key)) return;
        const rest =
          stem.slice(key.length) + restOf(this.#spelling, ending, Math.max(0, key.length - stem.length));
        shares.set(rest, (shares.get(rest) ?? 0) + share * row.chances[index]);
      });
    }
    // A joiner that was just typed, such as an apostrophe, is no part of the key, but the ending must start with it.
    const joiner = /[^\p{L}\p{M}]?$/u.exec(prefix)?.[0] ?? "";
    const ranked = [...shares]
      .filter(([rest]) => rest.startsWith(joiner))
      .sort((one, other) => other[1] - one[1]);
    return ranked.map(([rest, share]) => ({ word: prefix + rest.slice(joiner.length), share }));
  }

  /**
   * The stems that known words share with the typed letters, and the longer ones of the commonest completion.
   * @param {string} key
   * @returns {Stem[]}
   */
  #relativeStems(key) {
    const typed = lettersOf(key);
    const relatives = this.#tree.path(typed).map((node) => this.#tree.best[node]);
    const stems = [];
    for (let length = Math.max(SHORTEST_STEM, typed.length - LONGEST_ENDING + 1); ; length++) {
      const id = relatives[Math.min(length, typed.length)];
      const relative = id ? Array.from(this.#spelling.fold(this.#words[id])) : [];
      if (relative.length < length) return stems;
      const stem = relative.slice(0, length).join("");
      for (const [index, context] of relativeContexts(relative, length).entries()) {
        stems.push({ context, stem, share: RELATIVE_SHARES[index] / this.#words.length });
      }
    }
  }
}

/**
 * @param {string} key
 * @returns {Stem[]}
 */
function tailStems(key) {
  const letters = Array.from(key);
  const share = LETTER_CHANCE ** letters.length;
  return TAILS.map((tail) => ({
    context: letters.slice(-tail).join(""),
    stem: key,
    share: share * TAIL_WEIGHTS[tail],
  }));
}
