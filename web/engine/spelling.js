/** When two spellings are one search key, and what still tells them apart. Twin: lafz/text/spelling.py. */

/**
 * @typedef {object} Profile A language as data.
 * @property {string} code
 * @property {string} name
 * @property {string} script
 * @property {"ltr" | "rtl"} direction
 * @property {string} letters
 * @property {string} ignored
 * @property {string} joiners
 * @property {string} symbol_words
 * @property {string} sentence_ends
 * @property {string[]} abbreviations
 * @property {Record<string, string>} folds
 * @property {Record<string, string>} lowercase
 * @property {string[]} sound_alike
 * @property {Record<string, any>} keyboard
 * @property {Record<string, any>} interface
 */

export const APOSTROPHE = "'";
export const CAPITAL = "^";

// Soft hyphen, tatweel, direction marks, word joiner, variation selectors, byte-order mark.
const INVISIBLE = /[\ufe00-\ufe0f\xad\u061c\u0640\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g;
const EVERY_LANGUAGE = { ς: "σ", ß: "ss" };

/**
 * NFKC, one kind of apostrophe, and nothing that only shapes or steers the text.
 * @param {string} text
 */
export function normalise(text) {
  return text.normalize("NFKC").replace(INVISIBLE, "").replaceAll("’", APOSTROPHE);
}

/**
 * A pattern that matches exactly this text, inside a character class too.
 * @param {string} text
 */
export function literal(text) {
  return Array.from(text, (character) => "\\u{" + character.codePointAt(0)?.toString(16) + "}").join("");
}

/**
 * @param {Record<string, string>} forms
 * @returns {(text: string) => string}
 */
function replacer(forms) {
  const pattern = new RegExp(`[${literal(Object.keys(forms).join(""))}]`, "gu");
  return (text) => text.replace(pattern, (letter) => forms[letter]);
}

export class Spelling {
  #marks;
  #unmatched;
  #lowerSpecial;
  #upperSpecial;
  #foldLetters;

  /** @param {Profile} profile */
  constructor(profile) {
    this.#marks = profile.ignored;
    this.#unmatched = profile.ignored + profile.joiners + "\u200d";
    this.#lowerSpecial = replacer({ İ: "i", ...profile.lowercase });
    this.#upperSpecial = replacer(
      Object.fromEntries(Object.entries(profile.lowercase).map((pair) => pair.reverse())),
    );
    const dropped = Object.fromEntries(Array.from(this.#unmatched, (character) => [character, ""]));
    this.#foldLetters = replacer({ ...EVERY_LANGUAGE, ...profile.folds, ...dropped });
  }

  /** @param {string} text */
  lower(text) {
    return this.#lowerSpecial(text).toLowerCase();
  }

  /** @param {string} text */
  upper(text) {
    return this.#upperSpecial(text).toUpperCase();
  }

  /**
   * The search key: "Isn’t" -> "isnt".
   * @param {string} text
   */
  fold(text) {
    return this.#foldLetters(this.lower(normalise(text)));
  }

  /**
   * A word's capitals, apostrophes and optional marks, each with the number of its letter: "I'm" -> ["1^", "1'"].
   * A sentence's first capital says nothing about the word.
   * @param {string} word
   */
  details(word, atStart = false) {
    const found = [];
    let letters = 0;
    for (const character of word) {
      if (!this.#unmatched.includes(character)) {
        letters++;
        if (character !== character.toLowerCase() && !(atStart && letters === 1))
          found.push(letters + CAPITAL);
      } else if (character === APOSTROPHE || this.#marks.includes(character)) {
        found.push(letters + character);
      }
    }
    return found.length > 1 ? [...new Set(found)] : found;
  }

  /**
   * Which of several words with one key was meant: the one written most alike, or else the first.
   * @param {string} typed
   * @param {string[]} words
   * @param {boolean} atStart
   */
  closest(typed, words, atStart) {
    if (!atStart && words.includes(typed)) return words.indexOf(typed);
    const wanted = this.details(typed, atStart);
    const distances = words.map((word) => {
      const details = this.details(word, atStart);
      return details.length + wanted.length - 2 * details.filter((detail) => wanted.includes(detail)).length;
    });
    return distances.indexOf(Math.min(...distances));
  }
}
