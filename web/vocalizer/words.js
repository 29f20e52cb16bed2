/** A line of text -> its Persian words, with their affixes tied on. Twin: lafz/vocalizer/words.py. */

import { PIECE } from "./script.js";

/**
 * @import { Script, Word } from "./script.js"
 * @typedef {{ start: number, end: number }} Span
 */

const MOST_PIECES = 6;
const TIE = /^ ?\u200c+ ?$/;
// What stands in for punctuation, and for numbers and the words of other scripts.
const STAND_INS = Object.entries({
  ",": /[.,:;!?()[\]،؛؟۔…–—]/,
  0: /[\u0620-\u06d3\u06f0-\u06ff0-9A-Za-z\u00c0-\u04ff]/,
});

/**
 * What the text between two words counts as, for their context.
 * @param {string} gap
 */
export function standIns(gap) {
  if (gap === " ") return [];
  const found = STAND_INS.map(([standIn, pattern]) => ({ standIn, place: gap.search(pattern) }));
  return found
    .filter(({ place }) => place >= 0)
    .sort((one, other) => one.place - other.place)
    .map(({ standIn }) => standIn);
}

/** @param {string} gap */
export function isTie(gap) {
  return TIE.test(gap);
}

export class WordFinder {
  #script;
  #isListed;
  #tiedBySpace;
  #tiedByZwnj;

  /**
   * @param {Script} script
   * @param {any} rules
   * @param {(spelling: string) => boolean} isListed
   */
  constructor(script, rules, isListed) {
    this.#script = script;
    this.#isListed = isListed;
    this.#tiedBySpace = new RegExp(rules.tied_by_space);
    this.#tiedByZwnj = new RegExp(rules.tied_by_zwnj);
    /** @type {Set<string>} */
    this.freeWords = new Set(rules.free_words.split(" "));
  }

  /** @param {string} line */
  spans(line) {
    /** @type {Span[]} */
    const spans = [];
    /** @type {Word[]} */
    let pieces = [];
    for (const { 0: source, index: start } of line.matchAll(PIECE)) {
      if (!this.#script.isPersian(source)) continue;
      const [piece, last, end] = [this.#script.parse(source), spans.at(-1), start + source.length];
      if (
        last &&
        pieces.length < MOST_PIECES &&
        this.#continues(pieces, line.slice(last.end, start), piece)
      ) {
        last.end = end;
        pieces.push(piece);
      } else {
        spans.push({ start, end });
        pieces = [piece];
      }
    }
    return spans;
  }

  /**
   * @param {Word[]} pieces
   * @param {string} gap
   * @param {Word} piece
   */
  #continues(pieces, gap, piece) {
    const last = pieces[pieces.length - 1];
    const pair = `${last.spelling} ${piece.spelling}`;
    if (last.ezafe) return false;
    if (gap === " ") return this.#tiedBySpace.test(pair);
    if (!isTie(gap)) return false;
    if (this.#tiedByZwnj.test(pair)) return true;
    if (this.freeWords.has(last.spelling) || this.freeWords.has(piece.spelling)) return false;
    return this.#isListed([...pieces, piece].map(({ spelling }) => spelling).join(""));
  }
}
