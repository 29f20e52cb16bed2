/** A chosen reading -> Persian with marks, Latin or Cyrillic. Twin: lafz/vocalizer/writing.py. */

import { ending } from "./lexicon.js";
import { HAMZA, hasAny, KASRA, VOWEL_MARKS } from "./script.js";

/**
 * @import { Candidate } from "./candidates.js"
 * @import { Script, Word } from "./script.js"
 */

const LETTERS = /y[aāu]|./g;

/**
 * The source with nothing taken out, and with the marks that its writer left out.
 * @param {string} source
 * @param {Word} word
 * @param {Candidate} candidate
 * @param {Script} script
 * @param {import("./sounds.js").SoundTable} table
 */
export function withMarks(source, word, { sounds, ezafe }, script, table) {
  const letters = script.merge(word.spelling);
  let marked = "";
  word.marks.forEach((given, index) => {
    marked += source.slice(word.ends[index - 1] ?? 0, word.ends[index]);
    const settled = hasAny(given, VOWEL_MARKS) ? given + VOWEL_MARKS : given;
    for (const mark of table.marks(letters[index], sounds[index]))
      if (!settled.includes(mark)) marked += mark;
  });
  if (ezafe && !word.ezafe) marked += ending(letters, sounds) === "H" ? HAMZA : KASRA;
  return marked + source.slice(word.ends.at(-1));
}

/** How one variety is written out in letters of its own. */
export class Orthography {
  #rules;
  #patterns;
  #enclitics;

  /**
   * @param {{ ezafe: Record<string, string>, alphabet: Record<string, string>, orthography: string[][], enclitics: string }} rules
   */
  constructor(rules) {
    this.#rules = rules;
    this.#patterns = rules.orthography.map(([pattern, replacement]) => ({
      pattern: new RegExp(pattern, "g"),
      replacement,
    }));
    this.#enclitics = new RegExp(rules.enclitics);
  }

  /**
   * Its sounds, with the ezafe.
   * @param {Word} word
   * @param {Candidate} candidate
   */
  spoken(word, { sounds, ezafe }) {
    const form = this.#rules.ezafe[ending(word.spelling, sounds) === "C" ? "consonant" : "vowel"];
    return sounds.join("") + (ezafe ? form : "");
  }

  /**
   * @param {string} before
   * @param {string} spoken
   */
  leans(before, spoken) {
    return this.#enclitics.test(`${before} ${spoken}`);
  }

  /**
   * @param {string} spoken
   * @param {string} joinedTo The word before, if the two are written as one.
   */
  write(spoken, joinedTo = "", goesOn = false) {
    let text = (joinedTo && joinedTo.slice(-1) + "+") + spoken + (goesOn ? "+" : "");
    for (const { pattern, replacement } of this.#patterns) text = text.replace(pattern, replacement);
    text = text.slice(joinedTo ? 2 : 0).replace(/\+$/, "");
    return text.replace(LETTERS, (letters) => this.#rules.alphabet[letters] ?? letters);
  }
}
