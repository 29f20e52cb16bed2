/** The n-gram engine with a network mixed in: p = weight * network + (1 - weight) * n-gram. */

import { matching } from "../engine/engine.js";
import { retryLater } from "../engine/files.js";
import { Lexicon } from "./lexicon.js";
import { Network } from "./network.js";
import { Trail } from "./trail.js";
import { fetchWeights } from "./weights.js";

/**
 * @import { Engine, Suggestion } from "../engine/engine.js"
 * @import { FetchFile } from "../engine/files.js"
 */

/**
 * The n-gram answers alone until `complete`.
 * @param {Engine} engine
 * @param {FetchFile} fetchFile
 * @returns {Engine}
 */
export function withNeural(engine, fetchFile) {
  return new MixedEngine(engine, fetchFile);
}

/** @implements {Engine} */
class MixedEngine {
  #ngram;
  /** @type {number} */
  #weight;
  /** @type {Trail | undefined} */
  #trail;

  /**
   * @param {Engine} ngram
   * @param {FetchFile} fetchFile
   */
  constructor(ngram, fetchFile) {
    this.#ngram = ngram;
    this.#weight = ngram.entry.neural.weight;
    this.entry = ngram.entry;
    this.profile = ngram.profile;
    this.tokenizer = ngram.tokenizer;
    this.spelling = ngram.spelling;
    this.blocked = ngram.blocked;
    // The n-gram's files do more for their bytes, so they go first.
    const loading = ngram.complete.catch(() => {}).then(() => this.#load(fetchFile));
    this.complete = Promise.all([ngram.complete, loading]).then(() => {});
    this.complete.catch(() => {}); // The n-gram goes on answering, whether or not anyone awaits it.
  }

  get vocabulary() {
    return this.#ngram.vocabulary;
  }

  /**
   * @param {string} text
   * @param {number} k
   */
  suggest(text, k) {
    return this.#trail?.after(text, (neural) => this.#best(text, k, neural)) ?? this.#ngram.suggest(text, k);
  }

  /**
   * @param {string} text
   * @param {number[]} ids
   */
  scores(text, ids) {
    return (
      this.#trail?.after(text, (neural) => this.#mix(text, ids, neural)) ?? this.#ngram.scores(text, ids)
    );
  }

  /** @param {string} text */
  explain(text) {
    return this.#ngram.explain(text);
  }

  /**
   * After a failure it rejects, and goes on trying in the background.
   * @param {FetchFile} fetchFile
   */
  async #load(fetchFile) {
    try {
      const weights = await fetchWeights(this.entry.neural, fetchFile);
      if (this.vocabulary.words.length !== weights.vocabulary)
        throw new Error("The vocabulary has not arrived.");
      const lexicon = new Lexicon(this.#ngram, weights.pieces);
      await lexicon.index(weights.table.rows);
      this.#trail = new Trail(new Network(weights, lexicon), this.tokenizer);
    } catch (error) {
      retryLater(() => this.#load(fetchFile));
      throw error;
    }
  }

  /**
   * @param {string} text
   * @param {number[]} ids
   * @param {Float64Array} neural
   */
  async #mix(text, ids, neural) {
    const ngram = await this.#ngram.scores(text, ids);
    return ids.map((id, index) => this.#weight * neural[id] + (1 - this.#weight) * ngram[index]);
  }

  /**
   * The exact best of the mix. The n-gram's favourites set a score to beat, and cap what it gives to any
   * other word; so only words that the network likes enough to make up the difference are looked up.
   * @param {string} text
   * @param {number} k
   * @param {Float64Array} neural
   * @returns {Promise<Suggestion[]>}
   */
  async #best(text, k, neural) {
    const { vocabulary } = this;
    const favourites = await this.#ngram.suggest(text, 2 * k);
    const candidates = new Set(favourites.map(({ word }) => vocabulary.find(word)));
    if (favourites.length === 2 * k) {
      const toBeat = (await this.#ranked(text, [...candidates], neural))[k - 1].score;
      const needed = (toBeat - (1 - this.#weight) * favourites[2 * k - 1].score) / this.#weight;
      const { range, allowed } = matching(this, this.tokenizer.query(text));
      for (const id of likelierThan(needed, neural, vocabulary.atPlace.subarray(range.start, range.end))) {
        if (allowed(id)) candidates.add(id);
      }
    }
    const best = (await this.#ranked(text, [...candidates], neural)).slice(0, k);
    return best.map(({ id, score }) => ({ word: vocabulary.words[id], score }));
  }

  /**
   * @param {string} text
   * @param {number[]} ids
   * @param {Float64Array} neural
   */
  async #ranked(text, ids, neural) {
    const scores = await this.#mix(text, ids, neural);
    const scored = ids.map((id, index) => ({ id, score: scores[index] }));
    return scored.sort((one, other) => other.score - one.score || one.id - other.id);
  }
}

/**
 * @param {number} least
 * @param {Float64Array} probabilities
 * @param {Uint32Array} ids
 */
function likelierThan(least, probabilities, ids) {
  const found = [];
  for (let index = 0; index < ids.length; index++)
    if (probabilities[ids[index]] >= least) found.push(ids[index]);
  return found;
}
