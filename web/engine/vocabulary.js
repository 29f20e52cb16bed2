/** A model's words, and the index that finds them by search key. Twin: lafz/reader/vocabulary.py. */

import { BREAK, BREAK_ID, FIRST_WORD_ID, UNKNOWN, UNKNOWN_ID } from "./tokens.js";

/** @typedef {Uint8Array | Uint16Array | Uint32Array} Numbers */

/**
 * @typedef {object} WordList What a file holds of the vocabulary.
 * @property {string[]} words In key order, without UNKNOWN and BREAK.
 * @property {Uint32Array} counts In key order.
 * @property {Uint32Array} places By word id, from the first word's on.
 * @property {Uint8Array} hidden By word id.
 * @property {Uint32Array} costs By word id.
 */

const REMEMBERED_TOKENS = 2000;

/**
 * The positions of the values from the lowest to the highest, equal ones in their own order. A radix sort.
 * @param {Uint32Array} values
 */
export function sortOrder(values) {
  let order = new Uint32Array(values.length);
  let next = new Uint32Array(values.length);
  let differing = 0;
  for (let index = 0; index < values.length; index++) {
    order[index] = index;
    differing |= values[index] ^ values[0];
  }
  for (let shift = 0; shift < 32 && differing >>> shift; shift += 8) {
    const starts = new Uint32Array(257);
    for (let index = 0; index < values.length; index++) starts[((values[index] >>> shift) & 255) + 1]++;
    for (let digit = 0; digit < 256; digit++) starts[digit + 1] += starts[digit];
    for (let index = 0; index < values.length; index++)
      next[starts[(values[order[index]] >>> shift) & 255]++] = order[index];
    [order, next] = [next, order];
  }
  return order;
}

/**
 * Ids go by falling count, and equal counts stay in key order.
 * @param {Uint32Array} counts
 */
export function idsToPlaces(counts) {
  return sortOrder(counts.map((count) => ~count));
}

/**
 * The first index from `start` up to `end` that is not below what is sought.
 * @param {number} start
 * @param {number} end
 * @param {(index: number) => boolean} isBelow
 */
export function bisect(start, end, isBelow) {
  while (start < end) {
    const middle = (start + end) >>> 1;
    if (isBelow(middle)) start = middle + 1;
    else end = middle;
  }
  return start;
}

/** A word's place is its position in key order, so the words that share a prefix have a run of places. */
export class Vocabulary {
  #spelling;
  /** @type {(string | undefined)[]} */
  #keys;
  /** @type {Map<string, number>[]} Recent tokens' ids, inside a sentence and at its start. */
  #found = [new Map(), new Map()];

  /**
   * @param {WordList} listed
   * @param {import("./spelling.js").Spelling} spelling
   */
  constructor({ words, counts, places, hidden, costs }, spelling) {
    this.words = [UNKNOWN, BREAK];
    this.counts = new Uint32Array(costs.length);
    this.place = new Int32Array(costs.length).fill(-1);
    this.atPlace = new Uint32Array(places.length);
    for (let id = FIRST_WORD_ID; id < costs.length; id++) {
      const place = (this.place[id] = places[id - FIRST_WORD_ID]);
      this.words.push(words[place]);
      this.counts[id] = counts[place];
      this.atPlace[place] = id;
    }
    this.hidden = hidden;
    this.costs = costs;
    this.#spelling = spelling;
    this.#keys = new Array(places.length);
  }

  /** @param {number} place */
  keyAt(place) {
    return (this.#keys[place] ??= this.#spelling.fold(this.words[this.atPlace[place]]));
  }

  /**
   * The places of the words whose key starts with this one, optionally within a shorter prefix's.
   * @param {string} key
   */
  range(key, from = 0, to = this.atPlace.length) {
    if (!key) return { start: from, end: to };
    const start = bisect(from, to, (place) => this.keyAt(place) < key);
    return { start, end: bisect(start, to, (place) => this.keyAt(place).startsWith(key)) };
  }

  /**
   * The words with this token's key, the most frequent first.
   * @param {string} token
   */
  alike(token) {
    const key = this.#spelling.fold(token);
    const ids = [];
    let place = bisect(0, this.atPlace.length, (middle) => this.keyAt(middle) < key);
    while (place < this.atPlace.length && this.keyAt(place) === key) ids.push(this.atPlace[place++]);
    return ids.sort((one, other) => one - other);
  }

  /**
   * The id of the word that was meant, or UNKNOWN_ID.
   * @param {string} token
   */
  find(token, atStart = false) {
    if (token === BREAK) return BREAK_ID;
    const found = this.#found[Number(atStart)];
    let id = found.get(token);
    if (id === undefined) {
      if (found.size >= REMEMBERED_TOKENS) found.clear();
      found.set(token, (id = this.#choose(token, atStart)));
    }
    return id;
  }

  /**
   * @param {string} token
   * @param {boolean} atStart
   */
  #choose(token, atStart) {
    const alike = this.alike(token);
    if (alike.length < 2) return alike[0] ?? UNKNOWN_ID;
    const words = alike.map((id) => this.words[id]);
    return alike[this.#spelling.closest(token, words, atStart)];
  }
}
