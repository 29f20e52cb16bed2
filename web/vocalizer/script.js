/** Persian writing: a word's letters, and what its writer's marks say of each. Twin: lafz/vocalizer/script.py. */

/**
 * @typedef {object} Word
 * @property {string} spelling Its letters alone, each in its usual form.
 * @property {string[]} marks By letter: what the writer put on it.
 * @property {number[]} ends By letter: where in the source a mark for it goes.
 * @property {boolean | null} ezafe Null where the writer did not say.
 */

const FATHATAN = "\u064b";
const FATHA = "\u064e";
const SUKUN = "\u0652";
const MADDA = "\u0653";
export const DAMMA = "\u064f";
export const KASRA = "\u0650";
export const SHADDA = "\u0651";
export const HAMZA = "\u0654";
export const ZWNJ = "\u200c";
export const VOWEL_MARKS = "\u064b\u064c\u064d\u064e\u064f\u0650\u0652";
const MARKS = VOWEL_MARKS + SHADDA + HAMZA + "\u0670";

// Gaps inside a word say something of the letters beside them, so they count as marks too.
export const BEFORE_GAP = ">";
const AFTER_GAP = "<";
const NO_GAP = "=";
/** Beside a kasra that must be heard, even in Tajik, which often has a for Iranian e. */
const INSISTED = "!";

const LETTER =
  "\u0620-\u063f\u0641-\u064a\u066e\u066f\u0671-\u06d3\u06d5\u06fa-\u06ff\u0750-\u077f\ufb50-\ufd3d\ufe80-\ufefc";
const UNSPOKEN = "\\u064b-\\u065f\\u0670\\u0640";
/** A run of Arabic-script letters with their marks. */
export const PIECE = new RegExp(
  `[${LETTER}](?:[${UNSPOKEN}${LETTER}]|\\u200d|${ZWNJ}(?=[\\u064b-\\u0652]))*`,
  "g",
);
const IS_LETTER = new RegExp(`[${LETTER}]`);

/** @type {(text: string, characters: string) => boolean} */
export const hasAny = (text, characters) => [...text].some((character) => characters.includes(character));

/** @type {(text: string, characters: string) => string} */
const without = (text, characters) =>
  [...text].filter((character) => !characters.includes(character)).join("");

/** @type {(word: Word) => Word} */
export const withoutVowels = (word) => ({
  ...word,
  marks: word.marks.map((given) => without(given, VOWEL_MARKS)),
});

/**
 * Iranian ow is Tajik av. A kasra may be Tajik a in a usual reading, and by rule before ه and ی.
 * @param {Word} word
 * @param {string[]} iranian
 * @param {boolean} isUsual
 */
export function markedForTajik(word, iranian, isUsual) {
  const marks = word.marks.map((given, index) => {
    const [letter, sound] = [word.spelling[index + 1], iranian[index + 1]];
    const marked = letter === "و" && ["w", ""].includes(sound) ? given.replace(DAMMA, sound && FATHA) : given;
    return letter && given.includes(KASRA) && !isUsual && !"هی".includes(letter) ? marked + INSISTED : marked;
  });
  return { ...word, marks };
}

export class Script {
  /** @type {Record<string, string>} */
  #folds;
  /** @type {Record<string, string>} */
  #merged;
  #unpronounceable;

  /** @param {any} rules */
  constructor(rules) {
    this.#folds = rules.folds;
    this.#merged = rules.merged;
    this.#unpronounceable = new RegExp(rules.unpronounceable);
  }

  /** @param {string[]} sounds */
  hasSyllables(sounds) {
    return !this.#unpronounceable.test(sounds.join(""));
  }

  /** @param {string} piece */
  isPersian(piece) {
    return [...piece].every((character) => character in this.#folds || !IS_LETTER.test(character));
  }

  /**
   * With one letter for all those that sound alike.
   * @param {string} spelling
   */
  merge(spelling) {
    let merged = "";
    for (const letter of spelling) merged += this.#merged[letter] ?? letter;
    return merged;
  }

  /**
   * The merged spelling, keeping the one gap that tells نامه‌ای from نام‌های.
   * @param {Word} word
   */
  contextKey({ spelling, marks }) {
    const key = this.merge(spelling);
    const gap = key.endsWith("های") && marks[marks.length - 2].includes(AFTER_GAP);
    return gap ? key.slice(0, -2) + ZWNJ + key.slice(-2) : key;
  }

  /**
   * @param {string} source Persian pieces, and the gaps between them.
   * @returns {Word}
   */
  parse(source) {
    const { letters, marks, ends } = this.#letters(source);
    const last = letters.length - 1;
    for (let index = 0; index < last; index++) {
      const beforeLongAlef =
        letters[index + 1] === "ا" && !hasAny(marks[index + 1], AFTER_GAP + HAMZA + SUKUN);
      if (beforeLongAlef && hasAny(marks[index], FATHATAN + FATHA)) {
        // Here a fatha only announces the long vowel, and a tanwin belongs to the alef.
        if (marks[index].includes(FATHATAN)) marks[index + 1] += FATHATAN;
        marks[index] = without(marks[index], FATHATAN + FATHA) + SUKUN;
      }
      if (letters[index] === "ه" && !marks[index].includes(BEFORE_GAP)) marks[index] += NO_GAP;
    }
    let ezafe = marks[last].includes(SUKUN) ? false : null;
    const ezafeMarks = "هی".includes(letters[last]) ? KASRA + HAMZA : KASRA;
    if (last > 0 && hasAny(marks[last], ezafeMarks)) {
      ezafe = true;
      marks[last] = without(marks[last], ezafeMarks) + SUKUN;
    }
    return { spelling: letters.join("").replaceAll("ئی", "یی"), marks, ends, ezafe };
  }

  /** @param {string} source */
  #letters(source) {
    /** @type {{ letters: string[], marks: string[], ends: number[] }} */
    const { letters, marks, ends } = { letters: [], marks: [], ends: [] };
    let inGap = false;
    for (let end = 1; end <= source.length; end++) {
      for (const part of this.#folds[source[end - 1]] ?? source[end - 1]) {
        const last = letters.length - 1;
        if (part in this.#folds) {
          if (inGap) marks[last] += BEFORE_GAP;
          letters.push(part);
          marks.push(inGap ? AFTER_GAP : "");
          ends.push(end);
          inGap = false;
        } else if (MARKS.includes(part)) {
          if (!marks[last].includes(part)) marks[last] += part;
          ends[last] = end;
        } else if (part === MADDA && letters[last] === "ا") {
          [letters[last], ends[last]] = ["آ", end];
        } else if (part === " " || part === ZWNJ) {
          inGap = true;
        }
      }
    }
    return { letters, marks, ends };
  }
}
