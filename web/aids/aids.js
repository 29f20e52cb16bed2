/** The typing aids: gather candidates from the engine and from the writer, weigh them, and fill the slots. */

import { Candidates } from "./candidates.js";
import { Lexicon } from "./lexicon.js";
import { mix } from "./mixing.js";
import { lessons } from "./personal/lessons.js";
import { openStore } from "./personal/store.js";
import { PersonalWords } from "./personal/words.js";
import { RecentText } from "./recent.js";
import { fillSlots } from "./slots.js";

/**
 * @import { Engine } from "../engine/engine.js"
 * @import { PersonalStore } from "./personal/store.js"
 */

/** The engine is asked for this many words more than are shown, since the aids reorder them. */
const SPARE = 5;
/** A typed capital speaks for words that the engine ranks far lower. */
const SPARE_AFTER_CAPITAL = 40;

/**
 * Resolves once the person's stored words have been read.
 * @param {Engine} engine
 * @param {string | undefined} storeName
 */
export async function openAids(engine, storeName) {
  return new Aids(engine, await openStore(engine, storeName));
}

export class Aids {
  #engine;
  #store;
  #lexicon;
  #recent;

  /**
   * @param {Engine} engine
   * @param {PersonalStore} store
   */
  constructor(engine, store) {
    this.#engine = engine;
    this.#store = store;
    this.#lexicon = new Lexicon(engine);
    this.#recent = new RecentText(engine.tokenizer, this.#lexicon);
    this.personal = new PersonalWords(store, engine);
    this.complete = engine.complete;
  }

  /**
   * @param {string} text
   * @param {number} k
   * @param {string[]} passed
   */
  async suggest(text, k, passed) {
    const { candidates, typed } = await this.gather(text, k + passed.length);
    for (const candidate of candidates) candidate.score = mix(candidate);
    return fillSlots(candidates, typed, k, passed);
  }

  /**
   * @param {string} text
   * @param {number} wanted
   */
  async gather(text, wanted) {
    const engine = this.#engine;
    this.#followVocabulary();
    const person = this.#store.state;
    const found = new Candidates(engine.tokenizer.query(text), engine, this.#lexicon, person);
    for (let count = wanted + (found.typedCapital && found.caseTells ? SPARE_AFTER_CAPITAL : SPARE), had = 0; ; count *= 4) {
      const suggestions = await engine.suggest(text, count);
      found.addSuggestions(suggestions.slice(had));
      if ((had = suggestions.length) < count || found.byName.size > wanted) break;
    }
    const recent = this.#recent.tallyOf(text);
    found.addFrom(recent);
    found.addFrom(person.tally);
    found.noteSightings(recent, "recent");
    found.noteSightings(person.tally, "personal");
    return { candidates: await found.askEngine(text), typed: found };
  }

  /**
   * Storage that fails never stops typing, so this does not reject for it.
   * @param {string} text
   * @param {string} after
   */
  async learn(text, after) {
    this.#followVocabulary();
    const { tokenizer } = this.#engine;
    await this.#store.change((state) => (state.paused ? [] : lessons(text, after, { tokenizer, lexicon: this.#lexicon, state })));
  }

  #followVocabulary() {
    if (this.#lexicon.vocabulary === this.#engine.vocabulary) return;
    this.#lexicon = new Lexicon(this.#engine);
    this.#recent = new RecentText(this.#engine.tokenizer, this.#lexicon);
  }
}
