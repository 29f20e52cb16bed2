/** Text before the caret -> the stored model's suggestions. Twin: lafz/reader/predictor.py. */

import { openModel } from "./model.js";
import { wordCost } from "./search.js";
import { APOSTROPHE } from "./spelling.js";
import { BREAK, Tokenizer } from "./tokens.js";

/**
 * @import { Entry, FetchFile } from "./files.js"
 * @import { Profile, Spelling } from "./spelling.js"
 * @import { Query } from "./tokens.js"
 * @import { Vocabulary } from "./vocabulary.js"
 * @typedef {{ word: string, score: number }} Suggestion
 * @typedef {{ tokens: string[], prefix: string, history: string[] }} Explanation
 */

/**
 * @typedef {object} Engine What the typing aids stand on: the n-gram model, its mix with a network, or Pyodide.
 * @property {Entry} entry
 * @property {Profile} profile
 * @property {Tokenizer} tokenizer
 * @property {Spelling} spelling
 * @property {Vocabulary} vocabulary The core's words at first, then all. A word keeps its id.
 * @property {Set<string>} blocked Search keys that are never volunteered.
 * @property {Promise<void>} complete
 * @property {(text: string, k: number) => Suggestion[] | Promise<Suggestion[]>} suggest
 * @property {(text: string, ids: number[]) => number[] | Promise<number[]>} scores
 * @property {(text: string) => Explanation | Promise<Explanation>} explain
 */

/**
 * @param {Entry} entry
 * @param {FetchFile} fetchFile
 * @param {boolean} [withShards] Whether to fetch every shard, after the vocabulary.
 */
export async function openEngine(entry, fetchFile, withShards = !entry.onDemand) {
  return new NgramEngine(entry, await openModel(entry, fetchFile), withShards);
}

/**
 * Which words may complete the query's prefix. A typed apostrophe must be in the word, and typed
 * capitals and marks choose among words with one key. A word that is already typed out saves
 * nothing, so it gives way to longer ones. Twin: lafz/reader/matching.py.
 * @param {Pick<Engine, "vocabulary" | "spelling" | "tokenizer">} engine
 * @param {Query} query
 * @returns {{ range: { start: number, end: number }, allowed: (id: number) => boolean }} Places, and a test of ids there.
 */
export function matching({ vocabulary, spelling, tokenizer }, { prefix, atStart }) {
  const range = vocabulary.range(spelling.fold(prefix));
  const typed = spelling.details(prefix, atStart && !tokenizer.tokenized);
  const typedOut = range.end - range.start > 1 ? [prefix, spelling.lower(prefix)] : [];
  const apostrophes = typed.filter((detail) => detail.endsWith(APOSTROPHE));
  /** @type {(id: number, wanted: string[]) => boolean} */
  const has = (id, wanted) => {
    const details = spelling.details(vocabulary.words[id]);
    return wanted.every((detail) => details.includes(detail));
  };
  /** @param {number} id */
  const allowed = (id) => {
    const word = vocabulary.words[id];
    if (vocabulary.hidden[id] || (typedOut.includes(word) && vocabulary.alike(word).length === 1))
      return false;
    if (!typed.length) return true;
    if (apostrophes.length && !(word.includes(APOSTROPHE) && has(id, apostrophes))) return false;
    return has(id, typed) || !vocabulary.alike(word).some((rival) => has(rival, typed));
  };
  return { range, allowed };
}

/** @implements {Engine} */
export class NgramEngine {
  /**
   * @param {Entry} entry
   * @param {import("./model.js").NgramModel} model
   * @param {boolean} withShards
   */
  constructor(entry, model, withShards) {
    this.entry = entry;
    this.model = model;
    /** @type {Profile} */
    this.profile = model.header.profile;
    this.spelling = model.spelling;
    this.tokenizer = new Tokenizer(this.profile, model.header.tokenized);
    /** @type {Set<string>} */
    this.blocked = new Set(model.header.blocked);
    this.complete = model.loadRest(withShards);
    this.complete.catch(() => {}); // Suggestions go on from what has arrived, whether or not anyone awaits it.
  }

  get vocabulary() {
    return this.model.vocabulary;
  }

  /**
   * @param {string} text
   * @param {number} k
   */
  suggest(text, k) {
    const query = this.tokenizer.query(text);
    if (!this.entry.onDemand) return this.answer(query, k);
    return this.model.loadShardOf(this.history(query.history)).then(() => this.answer(query, k));
  }

  /**
   * The best words for a query, from what has arrived.
   * @param {Query} query
   * @param {number} k
   * @returns {Suggestion[]}
   */
  answer(query, k) {
    const { range, allowed } = matching(this, query);
    return this.model
      .best(this.history(query.history), range, k, allowed)
      .map(({ id, cost }) => ({ word: this.vocabulary.words[id], score: this.model.probability(cost) }));
  }

  /**
   * The probability of each word after the text's history. An unfinished word is not part of that.
   * @param {string} text
   * @param {number[]} ids
   */
  scores(text, ids) {
    const rows = this.model.rows(this.history(this.tokenizer.query(text).history));
    return ids.map((id) => this.model.probability(wordCost(rows, this.vocabulary.costs, id)));
  }

  /**
   * The cleaned tokens, the unfinished word, and the longest history that the model knows.
   * @param {string} text
   */
  explain(text) {
    const { history: tokens, prefix } = this.tokenizer.query(text);
    const history = this.history(tokens);
    const matched = history.slice(history.length - this.model.rows(history).length);
    return { tokens, prefix, history: matched.map((id) => this.vocabulary.words[id]) };
  }

  /**
   * The word ids of as many of the last tokens as the model can use.
   * @param {string[]} tokens
   */
  history(tokens) {
    const ids = [];
    for (let index = Math.max(0, tokens.length - this.model.order + 1); index < tokens.length; index++) {
      ids.push(this.vocabulary.find(tokens[index], tokens[index - 1] === BREAK && !this.tokenizer.tokenized));
    }
    return ids;
  }
}
