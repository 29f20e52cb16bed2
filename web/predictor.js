/** What `load` returns: an engine, with the typing aids above it. They arrive after the first suggestion can. */

import { breathe } from "./engine/files.js";
import { FIRST_WORD_ID } from "./engine/tokens.js";

/**
 * @import { Aids } from "./aids/aids.js"
 * @import { Engine } from "./engine/engine.js"
 * @import { Personal } from "./lafz.d.ts"
 */

const WARM_UP_WORDS = 200;
const PERSONAL = "list blocked add forget block unblock export import wipe setPaused isPaused".split(" ");

export class Predictor {
  #engine;
  /** @type {Aids | undefined} */
  #aids;
  /** @type {Promise<Aids> | undefined} */
  #arriving;
  /** @type {string | undefined} Where the person's words are stored, until the aids have read them. */
  #storeName;

  /**
   * @param {Engine} engine
   * @param {{ aids: boolean, storage: boolean, site: string | URL }} options
   */
  constructor(engine, { aids, storage, site }) {
    this.#engine = engine;
    this.entry = engine.entry;
    this.profile = engine.profile;
    this.tokenizer = engine.tokenizer;
    this.spelling = engine.spelling;
    if (aids) {
      if (storage && "indexedDB" in globalThis) this.#storeName = storeName(site, engine);
      this.#arriving = import("./aids/aids.js")
        .then(({ openAids }) => openAids(engine, this.#storeName))
        .then((opened) => (this.#aids = opened));
    }
    const arrived = this.#arriving?.then((loaded) => loaded.complete) ?? engine.complete;
    this.complete = arrived.then(() => this.#warmUp());
    this.complete.catch(() => {}); // Suggestions go on from what has arrived.

    /** @type {(method: string) => (value: unknown) => Promise<unknown>} */
    const whenArrived = (method) => async (value) => {
      if (!this.#arriving)
        throw new Error("Personal words are among the aids, and this predictor was loaded without them.");
      return /** @type {any} */ (await this.#arriving).personal[method](value);
    };
    /** @type {Personal} */
    this.personal = /** @type {any} */ (
      Object.fromEntries(PERSONAL.map((method) => [method, whenArrived(method)]))
    );
  }

  /**
   * The best next words, or where the text ends inside a word, its best completions. Remembers nothing.
   * @param {string} text The text before the caret.
   * @param {{ k?: number, passed?: string[] }} [options] `passed`: words already shown for the word being typed.
   */
  async suggest(text, { k = 5, passed = [] } = {}) {
    if (typeof text !== "string")
      throw new TypeError("suggest takes the text before the caret, as a string.");
    if (!Number.isInteger(k) || k < 1)
      throw new RangeError(`The number of suggestions must be at least 1, not ${k}.`);
    if (this.#aids) return this.#aids.suggest(text, k, passed);
    if (!this.#storeName) return this.#engine.suggest(text, k);

    const blocked = blockedNote(this.#storeName)?.map((word) => this.spelling.fold(word));
    if (!blocked) return /** @type {Aids} */ (await this.#arriving).suggest(text, k, passed);
    const suggestions = await this.#engine.suggest(text, k + blocked.length);
    return suggestions.filter(({ word }) => !blocked.includes(this.spelling.fold(word))).slice(0, k);
  }

  /**
   * Count the text's words as the person's own.
   * @param {string} text
   * @param {{ after?: string }} [options] `after`: the text before it, as context only.
   */
  async learn(text, { after = "" } = {}) {
    if (typeof text !== "string" || typeof after !== "string")
      throw new TypeError("learn takes text, as a string.");
    await (this.#aids ?? (await this.#arriving))?.learn(text, after);
  }

  /** @param {string} text */
  async explain(text) {
    return this.#engine.explain(text);
  }

  /** Type the commonest words, so that their rows are indexed and the code is compiled before a key waits for it. */
  async #warmUp() {
    // There a query would fetch a shard, or cost far more than it saves.
    if (this.entry.onDemand || this.entry.neural) return;
    let text = "";
    for (const word of this.#engine.vocabulary.words.slice(FIRST_WORD_ID, WARM_UP_WORDS)) {
      for (const typed of ["", word.slice(0, 1), word.slice(0, 4)]) await this.suggest(text + typed);
      text += word + " ";
      await breathe();
    }
  }
}

/**
 * The sites of one origin share its storage, so the name holds the site's address. Words outlive a model, so
 * it holds the language, where there is one.
 * @param {string | URL} site
 * @param {Engine} engine
 */
function storeName(site, { entry }) {
  const { host, pathname } = new URL(site, globalThis.location?.href);
  const folder = pathname.replace(/\/(index\.html)?$/, "");
  return `lafz-words:${host}${folder}:${entry.language === "und" ? entry.name : entry.language}`;
}

/**
 * The blocked words, as the aids last noted them; nothing where such a note cannot be kept.
 * @param {string} name
 */
function blockedNote(name) {
  try {
    return localStorage.getItem(name)?.split(" ") ?? [];
  } catch {
    return undefined;
  }
}
