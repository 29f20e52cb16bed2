/** Reads the compact format. Twin: lafz/reader/binary.py. */

import { breathe, gunzip } from "./files.js";
import { Row, SHORT_ROW } from "./row.js";
import { FIRST_WORD_ID } from "./tokens.js";
import { bisect, idsToPlaces } from "./vocabulary.js";

/** @import { Numbers, Vocabulary, WordList } from "./vocabulary.js" */

/**
 * @typedef {object} Depth The histories of one length.
 * @property {Numbers} siblings By parent: where its histories start.
 * @property {Numbers} oldest By history.
 * @property {Numbers} backoffs By history, zigzag coded.
 * @property {Numbers} starts By history: where its entries start.
 * @property {Numbers} words By entry.
 * @property {Numbers} costs By entry.
 * @property {Map<number, Row>} longRows By history: kept, because each builds an index.
 */

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const WORDS_AT_A_TIME = 2048;
const MOST_WORD_BYTES = 256;
const STREAMS_A_DEPTH = 8;

/** @param {Uint8Array} bytes */
export async function openFile(bytes) {
  return new BinaryFile(await gunzip(bytes));
}

/** The sections must be read in the order in which they were written. */
class BinaryFile {
  #data;
  #offset = 0;

  /** @param {Uint8Array} data */
  constructor(data) {
    this.#data = data;
  }

  header() {
    return JSON.parse(decoder.decode(this.#block()));
  }

  /** @returns {Promise<WordList>} */
  async words() {
    const shared = await this.#numbers();
    const rests = this.#block();
    /** @type {string[]} */
    const words = [];
    const spelled = new Uint8Array(WORDS_AT_A_TIME * (MOST_WORD_BYTES + 1));
    let previous = 0;
    for (let from = 0; words.length < shared.length; await breathe()) {
      let to = 0;
      for (const length of shared.subarray(words.length, words.length + WORDS_AT_A_TIME)) {
        const start = to;
        for (let index = 0; index < length; index++) spelled[to++] = spelled[previous + index];
        while (from < rests.length && rests[from] !== 10) spelled[to++] = rests[from++];
        spelled[to++] = 10;
        from++;
        previous = start;
      }
      words.push(...decoder.decode(spelled.subarray(0, to - 1)).split("\n"));
    }
    const counts = await this.#numbers();
    await breathe();
    const places = idsToPlaces(counts);
    const hidden = new Uint8Array(FIRST_WORD_ID + words.length).fill(1);
    hidden.set(await this.#numbers(), FIRST_WORD_ID);
    return { words, counts, places, hidden, costs: await this.#numbers() };
  }

  /** @param {Vocabulary} vocabulary */
  async rows(vocabulary) {
    /** @type {Depth[]} */
    const depths = [];
    while (this.#offset < this.#data.length) {
      const streams = [];
      while (streams.length < STREAMS_A_DEPTH) streams.push(await this.#numbers());
      const [siblingCounts, oldest, backoffs, lengths, ...entryStreams] = streams;
      const [siblings, starts] = [runningSums(siblingCounts), runningSums(lengths)];
      await breathe();
      const { words, costs } = readEntries(starts, entryStreams);
      await breathe();
      resolve({ siblings, oldest, starts, words, costs }, depths.at(-1));
      /** @type {Record<string, Numbers>} */
      const arrays = { siblings, oldest, backoffs, starts, words, costs };
      for (const name in arrays) arrays[name] = await narrowed(arrays[name]);
      depths.push(/** @type {Depth} */ ({ ...arrays, longRows: new Map() }));
    }
    return new Shard(depths, vocabulary);
  }

  async #numbers() {
    await breathe();
    return this.#varints(this.#block());
  }

  /**
   * @param {Uint8Array} low The first byte of each number. The further bytes of the long ones follow.
   * @returns {Uint32Array}
   */
  #varints(low) {
    const values = new Uint32Array(low);
    let more = 0;
    for (let index = 0; index < low.length; index++) more += low[index] >>> 7;
    if (more) {
      const high = this.#varints(this.#take(more));
      for (let index = 0, next = 0; next < more; index++) {
        if (low[index] > 127) values[index] += 128 * (high[next++] - 1);
      }
    }
    return values;
  }

  #block() {
    const size = this.#take(4);
    return this.#take(new DataView(size.buffer, size.byteOffset).getUint32(0, true));
  }

  /** @param {number} size */
  #take(size) {
    this.#offset += size;
    if (this.#offset > this.#data.length) throw new Error("A model file ends early. Build the site again.");
    return this.#data.subarray(this.#offset - size, this.#offset);
  }
}

/**
 * The same numbers in the least memory.
 * @param {Numbers} values
 */
async function narrowed(values) {
  await breathe();
  const bits = bitsOf(values);
  return bits >>> 16 ? values : bits >>> 8 ? new Uint16Array(values) : new Uint8Array(values);
}

/** @param {Numbers} values */
function bitsOf(values) {
  let bits = 0;
  for (let index = 0; index < values.length; index++) bits |= values[index];
  return bits;
}

/**
 * [2, 0, 3] -> [0, 2, 2, 5]
 * @param {Uint32Array} lengths
 */
function runningSums(lengths) {
  const sums = new Uint32Array(lengths.length + 1);
  for (let index = 0; index < lengths.length; index++) sums[index + 1] = sums[index] + lengths[index];
  return sums;
}

/**
 * Costs are stored as rises within a row, and symbols as steps within a run of equal cost.
 * @param {Uint32Array} starts
 * @param {Uint32Array[]} streams
 */
function readEntries(starts, [bestCosts, rises, runSymbols, symbolSteps]) {
  const words = new Uint32Array(starts[bestCosts.length]);
  const costs = new Uint32Array(words.length);
  for (let history = 0, run = 0, step = 0; history < bestCosts.length; history++) {
    let entry = starts[history];
    costs[entry] = bestCosts[history];
    words[entry] = runSymbols[run++];
    while (++entry < starts[history + 1]) {
      const rise = rises[entry - history - 1];
      costs[entry] = costs[entry - 1] + rise;
      words[entry] = rise ? runSymbols[run++] : words[entry - 1] + symbolSteps[step++];
    }
  }
  return { words, costs };
}

/**
 * Sum the steps between siblings' oldest words, and turn ranks in the parent's row into word ids.
 * @param {Omit<Depth, "backoffs" | "longRows">} depth
 * @param {Depth | undefined} parents
 */
function resolve({ siblings, oldest, starts, words, costs }, parents) {
  for (let parent = 0; parent < siblings.length - 1; parent++) {
    for (let history = siblings[parent]; history < siblings[parent + 1]; history++) {
      if (history > siblings[parent]) oldest[history] += oldest[history - 1];
      for (let entry = starts[history]; parents && entry < starts[history + 1]; entry++) {
        const word = parents.words[parents.starts[parent] + words[entry]];
        let slot = entry;
        for (; slot > starts[history] && costs[slot - 1] === costs[entry] && words[slot - 1] > word; slot--) {
          words[slot] = words[slot - 1];
        }
        words[slot] = word;
      }
    }
  }
}

class Shard {
  #depths;
  #vocabulary;

  /**
   * @param {Depth[]} depths
   * @param {Vocabulary} vocabulary
   */
  constructor(depths, vocabulary) {
    this.#depths = depths;
    this.#vocabulary = vocabulary;
  }

  /**
   * The rows of the history's last word, its last two words, and so on, as far as there are any.
   * @param {number[]} history
   */
  rows(history) {
    const rows = [];
    let found = 0;
    for (const depth of this.#depths.slice(0, history.length)) {
      const word = history[history.length - 1 - rows.length];
      const end = depth.siblings[found + 1];
      found = bisect(depth.siblings[found], end, (index) => depth.oldest[index] < word);
      if (found === end || depth.oldest[found] !== word) break;
      rows.push(depth.longRows.get(found) ?? this.#row(depth, found));
    }
    return rows;
  }

  /**
   * @param {Depth} depth
   * @param {number} history
   */
  #row({ starts, words, costs, backoffs, longRows }, history) {
    const [start, end] = [starts[history], starts[history + 1]];
    const backoff = (backoffs[history] >>> 1) ^ -(backoffs[history] & 1);
    const row = new Row(words.subarray(start, end), costs.subarray(start, end), backoff, this.#vocabulary);
    if (end - start > SHORT_ROW) longRows.set(history, row);
    return row;
  }
}
