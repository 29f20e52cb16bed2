/** Which rows of the embedding table add up to a word. Twin: lafz/neural/lexicon.py. */

import { breathe } from "../engine/files.js";
import { UNKNOWN_ID } from "../engine/tokens.js";

/** @import { Engine } from "../engine/engine.js" */

export const ROWS_PER_WORD = 4;
const BLANK_ROW = 0;
const RARE_ROW = 1;
const RARE_CAPITALISED_ROW = 2;
const FIRST_PIECE_ROW = 3;
const WORDS_AT_A_TIME = 256;

export class Lexicon {
  #spelling;
  #pieces;

  /**
   * @param {Engine} engine With its whole vocabulary.
   * @param {string[]} pieces
   */
  constructor({ vocabulary, spelling }, pieces) {
    this.vocabulary = vocabulary;
    /** By word id, once `index` has resolved. */
    this.rows = new Uint16Array(ROWS_PER_WORD * vocabulary.words.length);
    this.#spelling = spelling;
    this.#pieces = new Map(pieces.map((piece, index) => [piece, FIRST_PIECE_ROW + index]));
  }

  /** @param {number} tableRows Those after the pieces belong to the first words by id. */
  async index(tableRows) {
    const firstWordRow = FIRST_PIECE_ROW + this.#pieces.size;
    for (const [id, word] of this.vocabulary.words.entries()) {
      this.rows.set(this.#rowsOfRare(word), ROWS_PER_WORD * id);
      if (firstWordRow + id < tableRows) this.rows[ROWS_PER_WORD * id] = firstWordRow + id;
      if (id % WORDS_AT_A_TIME === 0) await breathe();
    }
  }

  /**
   * A word that the vocabulary lacks is read by its pieces, like a rare one.
   * @param {string} token
   * @param {boolean} atStart Whether a capital may be owed to the start of a sentence.
   */
  rowsOf(token, atStart) {
    const id = this.vocabulary.find(token, atStart);
    if (id === UNKNOWN_ID) return this.#rowsOfRare(token);
    return this.rows.subarray(ROWS_PER_WORD * id, ROWS_PER_WORD * (id + 1));
  }

  /** @param {string} word */
  #rowsOfRare(word) {
    const [initial] = word;
    const letters = [...this.#spelling.fold(word)];
    const rows = [
      initial === initial.toLowerCase() ? RARE_ROW : RARE_CAPITALISED_ROW,
      BLANK_ROW,
      BLANK_ROW,
      BLANK_ROW,
    ];
    let beginning = "^";
    let ending = "$";
    // Longer pieces come later, and replace shorter ones of their kind.
    for (let length = 1; length <= Math.min(7, letters.length); length++) {
      beginning += letters[length - 1];
      ending = letters[letters.length - length] + ending;
      if (length >= 3) rows[1] = this.#pieces.get(beginning) ?? rows[1];
      const kind = length < 3 ? 2 : 3;
      if (length <= 5 && length < letters.length) rows[kind] = this.#pieces.get(ending) ?? rows[kind];
    }
    return rows;
  }
}
