/** What `load` returns: an engine, with the typing aids above it. */

/** @import { Engine } from "./engine/engine.js" */

export class Predictor {
  #engine;

  /**
   * @param {Engine} engine
   * @param {{ aids: boolean, storage: boolean, site: string | URL, fetchFile: import("./engine/files.js").FetchFile }} _options
   */
  constructor(engine, _options) {
    this.#engine = engine;
    this.entry = engine.entry;
    this.profile = engine.profile;
    this.tokenizer = engine.tokenizer;
    this.spelling = engine.spelling;
    this.complete = engine.complete;
  }

  /**
   * The best next words, or where the text ends inside a word, its best completions. Remembers nothing.
   * @param {string} text The text before the caret.
   * @param {{ k?: number }} [options]
   */
  async suggest(text, { k = 5 } = {}) {
    if (typeof text !== "string") throw new TypeError("suggest takes the text before the caret, as a string.");
    if (!Number.isInteger(k) || k < 1) throw new RangeError(`The number of suggestions must be at least 1, not ${k}.`);
    return this.#engine.suggest(text, k);
  }

  /** @param {string} text */
  async explain(text) {
    return this.#engine.explain(text);
  }
}
