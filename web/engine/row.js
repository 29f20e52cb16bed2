/** The next words of one history. Twin: lafz/reader/row.py. */

import { bisect, sortOrder } from "./vocabulary.js";

/** @import { Numbers } from "./vocabulary.js" */

export const SHORT_ROW = 200;

/** `words` and `costs` run from the best to the worst, and equal costs by word id. */
export class Row {
  #place;
  /** @type {Uint32Array | undefined} The row's positions, by rising place of their words. */
  #index;

  /**
   * @param {Numbers} words
   * @param {Numbers} costs
   * @param {number} backoff
   * @param {import("./vocabulary.js").Vocabulary} vocabulary
   */
  constructor(words, costs, backoff, vocabulary) {
    this.words = words;
    this.costs = costs;
    this.backoff = backoff;
    this.#place = vocabulary.place;
  }

  /**
   * The same row, matched by the places of a vocabulary that has since grown.
   * @param {import("./vocabulary.js").Vocabulary} vocabulary
   */
  over(vocabulary) {
    return vocabulary.place === this.#place
      ? this
      : new Row(this.words, this.costs, this.backoff, vocabulary);
  }

  get index() {
    return (this.#index ??= sortOrder(new Uint32Array(this.words).map((word) => this.#place[word] + 1)));
  }

  /**
   * Where the row has this word, or -1.
   * @param {number} word
   */
  positionOf(word) {
    const place = this.#place[word];
    if (this.words.length <= SHORT_ROW || place < 0) return this.words.indexOf(word);
    const position = this.index[this.#firstFrom(place)];
    return this.words[position] === word ? position : -1;
  }

  /**
   * Visit the positions of the words with a place in the range, the best first, until `visit` returns false.
   * A few matches are fetched through the index and sorted. Many are met soon enough by walking the row.
   * @param {{ start: number, end: number }} range
   * @param {(position: number) => boolean} visit
   */
  eachMatch({ start, end }, visit) {
    const { words } = this;
    const place = this.#place;
    if (words.length > SHORT_ROW && end - start < place.length / 2) {
      const matches = this.index.subarray(this.#firstFrom(start), this.#firstFrom(end));
      if (matches.length ** 2 <= words.length) {
        matches.slice().sort().every(visit);
        return;
      }
    }
    for (let position = 0; position < words.length; position++) {
      if (place[words[position]] >= start && place[words[position]] < end && !visit(position)) return;
    }
  }

  /** @param {number} place */
  #firstFrom(place) {
    const { index, words } = this;
    return bisect(0, index.length, (middle) => this.#place[words[index[middle]]] < place);
  }
}
