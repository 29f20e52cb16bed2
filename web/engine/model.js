/** A stored n-gram model, by word id. It answers from its core while the rest arrives. Twin: lafz/reader/model.py. */

import * as binary from "./binary.js";
import { breathe, retryLater } from "./files.js";
import { Row } from "./row.js";
import { bestWords, wordCost } from "./search.js";
import { Spelling } from "./spelling.js";
import { bisect, sortOrder, Vocabulary } from "./vocabulary.js";

/**
 * @import { Entry, FetchFile, File } from "./files.js"
 * @typedef {{ rows(history: number[]): Row[] }} Shard
 * @typedef {object} ModelFile
 * @property {() => any} header
 * @property {() => Promise<import("./vocabulary.js").WordList>} words
 * @property {(vocabulary: Vocabulary) => Promise<Shard>} rows
 */

const FILES_AT_ONCE = 3;
/** After a shard has failed to arrive, the host counts as down for this long. */
const DOWN_MILLISECONDS = 30_000;

/**
 * Resolves once the core can answer. A cost is -log2(probability) * scale, a whole number.
 * @param {Entry} entry
 * @param {FetchFile} fetchFile
 */
export async function openModel(entry, fetchFile) {
  const { openFile } = entry.format === "json" ? await import("./readable.js") : binary;
  /** @type {(file: File) => Promise<ModelFile>} */
  const open = async (file) => openFile(await fetchFile(file));
  const core = await open(entry.core);
  const header = core.header();
  const spelling = new Spelling(header.profile);
  const vocabulary = new Vocabulary(await core.words(), spelling);
  return new NgramModel(entry, open, header, spelling, vocabulary, await core.rows(vocabulary));
}

export class NgramModel {
  #entry;
  #open;
  #core;
  #unigrams;
  /** @type {Shard[]} */
  #shards = [];
  /** @type {Map<File, Promise<void>>} */
  #requests = new Map();
  #downUntil = 0;

  /**
   * @param {Entry} entry
   * @param {(file: File) => Promise<ModelFile>} open
   * @param {any} header
   * @param {Spelling} spelling
   * @param {Vocabulary} vocabulary
   * @param {Shard} core
   */
  constructor(entry, open, header, spelling, vocabulary, core) {
    this.#entry = entry;
    this.#open = open;
    this.#core = core;
    this.#unigrams = unigramRow(vocabulary);
    this.header = header;
    /** @type {number} */
    this.order = header.order;
    /** @type {number} */
    this.scale = header.scale;
    this.spelling = spelling;
    /** The core's words at first, then all. A word keeps its id. */
    this.vocabulary = vocabulary;
  }

  /**
   * Fetch the vocabulary and then the shards, in an order that owes nothing to what is typed.
   * After a failure it rejects, and goes on trying in the background.
   */
  async loadRest(withShards = true) {
    const waiting = withShards ? [...this.#entry.shards.keys()] : [];
    /** @type {unknown[]} */
    const failures = [];
    const work = async () => {
      while (waiting.length)
        await this.#loadShard(Number(waiting.shift())).catch((error) => failures.push(error));
    };
    await this.#loadWords().then(
      () => Promise.all(Array.from({ length: FILES_AT_ONCE }, work)),
      (error) => failures.push(error),
    );
    if (!failures.length) return;
    retryLater(() => this.loadRest(withShards));
    throw failures[0];
  }

  /**
   * Fetch the one shard that this history needs, which tells the host something of the history.
   * Never rejects. While the host is down it only starts the fetch, so that the core can answer at once.
   * @param {number[]} history
   */
  async loadShardOf(history) {
    const number = this.#shardNumber(history);
    if (number < 0) return;
    const loading = this.#loadShard(number).catch(() => {
      this.#downUntil = performance.now() + DOWN_MILLISECONDS;
    });
    if (performance.now() >= this.#downUntil) await loading;
  }

  /**
   * The rows of the history's endings, the longest first.
   * @param {number[]} history
   */
  rows(history) {
    const number = this.#shardNumber(history);
    const shard = number < 0 ? undefined : this.#shards[number];
    return (
      shard?.rows(history) ?? this.#core.rows(history).map((row) => row.over(this.vocabulary))
    ).reverse();
  }

  /**
   * @param {number[]} history
   * @param {number} id
   */
  cost(history, id) {
    return wordCost(this.rows(history), this.vocabulary.costs, id);
  }

  /**
   * Up to k of the allowed words with a place in the range, the best first.
   * @param {number[]} history
   * @param {{ start: number, end: number }} range
   * @param {number} k
   * @param {(id: number) => boolean} allowed
   */
  best(history, range, k, allowed) {
    return bestWords([...this.rows(history), this.#unigrams], range, k, allowed);
  }

  /** @param {number} cost */
  probability(cost) {
    return 2 ** (-cost / this.scale);
  }

  /** @param {number[]} history */
  #shardNumber(history) {
    const { shards } = this.#entry;
    return bisect(0, shards.length, (index) => shards[index].first <= history[history.length - 1]) - 1;
  }

  async #loadWords() {
    if (!this.#entry.words) return;
    await this.#once(this.#entry.words, async (file) => {
      const listed = await file.words();
      await breathe();
      const vocabulary = new Vocabulary(listed, this.spelling);
      await breathe();
      const unigrams = unigramRow(vocabulary);
      await breathe();
      unigrams.positionOf(vocabulary.atPlace[0]); // Builds its index now, rather than on a keystroke.
      [this.vocabulary, this.#unigrams] = [vocabulary, unigrams];
    });
  }

  /** @param {number} number */
  async #loadShard(number) {
    await this.#loadWords();
    await this.#once(this.#entry.shards[number], async (file) => {
      this.#shards[number] = await file.rows(this.vocabulary);
    });
  }

  /**
   * Fetch and use a file only once, but never remember a failure.
   * @param {File} file
   * @param {(file: ModelFile) => Promise<void>} use
   */
  #once(file, use) {
    if (!this.#requests.has(file)) {
      const request = this.#open(file).then(use);
      this.#requests.set(file, request);
      request.catch(() => this.#requests.delete(file));
    }
    return this.#requests.get(file);
  }
}

/** @param {Vocabulary} vocabulary */
function unigramRow(vocabulary) {
  const words = sortOrder(vocabulary.costs);
  const costs = words.map((word) => vocabulary.costs[word]);
  return new Row(words, costs, 0, vocabulary);
}
