/** The typing aids: gather candidates from the engine and from the writer, weigh them, and fill the slots. */

import { breathe } from "../engine/files.js";
import { Candidates } from "./candidates.js";
import { prepareGuesser } from "./guesses.js";
import { Lexicon } from "./lexicon.js";
import { BESIDE_NETWORK, mix } from "./mixing.js";
import { lessons } from "./personal/lessons.js";
import { openStore } from "./personal/store.js";
import { PersonalWords } from "./personal/words.js";
import { RecentText } from "./recent.js";
import { Slips } from "./slips.js";
import { fillSlots } from "./slots.js";

/**
 * @import { Engine } from "../engine/engine.js"
 * @import { Guesser } from "./guesses.js"
 * @import { PersonalStore } from "./personal/store.js"
 * @typedef {{ lexicon: Lexicon, recent: RecentText }} Knowledge
 */

/** The engine is asked for this many words more than are shown, since the aids reorder them. */
const SPARE = 5;
/** Before a letter is typed, far more words are close to the best. */
const SPARE_BEFORE_LETTERS = 10;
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
  #slips;
  /** @type {Knowledge | undefined} */
  #knowledge;
  /** @type {Guesser | undefined} The core's serves until the whole vocabulary's is ready, since words keep their ids. */
  #guesser;
  /** @type {Promise<unknown>} */
  #preparing = Promise.resolve();

  /**
   * @param {Engine} engine
   * @param {PersonalStore} store
   */
  constructor(engine, store) {
    this.#engine = engine;
    this.#store = store;
    this.#slips = new Slips(engine);
    this.personal = new PersonalWords(store, engine);
    this.complete = engine.complete.finally(() => {
      this.#known();
      return this.#preparing;
    });
  }

  /**
   * @param {string} text
   * @param {number} k
   * @param {string[]} passed
   */
  async suggest(text, k, passed) {
    const found = await this.gather(text, k + Math.min(passed.length, 2 * k));
    const soFar = this.#engine.entry.neural && !found.prefix ? BESIDE_NETWORK : 1;
    for (const candidate of found.all) {
      candidate.score = mix(candidate, soFar);
      candidate.variants?.forEach((variant) => (variant.score = mix(variant, soFar)));
    }
    return fillSlots(found, k, passed);
  }

  /**
   * The candidates with their evidence, not yet weighed.
   * @param {string} text
   * @param {number} wanted How many good ones there should be.
   */
  async gather(text, wanted) {
    const engine = this.#engine;
    const { lexicon, recent } = this.#known();
    const person = this.#store.state;
    const found = new Candidates(engine.tokenizer.query(text), engine, lexicon, person);
    await found.addSuggestions(text, wanted, spareFor(found));
    const toBeat = found.all[wanted - 1]?.probability ?? 0;
    const hasRoom = found.all.length < wanted + SPARE;

    // Nothing is awaited while this tally is in use, since a query for another text would change it.
    const soFar = recent.tallyOf(text);
    found.addFrom(soFar);
    found.addFrom(person.tally);
    if (hasRoom && found.key) found.addTypedOut();
    this.#guesser?.addCorrections(found, toBeat);
    if (hasRoom) {
      this.#guesser?.addOwnCorrections(found, soFar);
      this.#guesser?.addOwnCorrections(found, person.tally);
      this.#guesser?.addForms(found);
    }
    found.noteSightings(soFar, "recent");
    found.noteSightings(person.tally, "personal");
    for (const candidate of found.all) {
      if (candidate.term.root) candidate.relatives = recent.relatives(candidate.term);
      if (this.#guesser && candidate.isSeenOnce) candidate.trust = this.#guesser.trust(candidate.term);
    }
    await found.askEngine(text);
    return found;
  }

  /**
   * Storage that fails never stops typing, so this does not reject for it.
   * @param {string} text
   * @param {string} after
   */
  async learn(text, after) {
    const reader = { tokenizer: this.#engine.tokenizer, lexicon: this.#known().lexicon };
    await this.#store.change((state) => (state.paused ? [] : lessons(text, after, { ...reader, state })));
  }

  /** What depends on the vocabulary, made afresh when that has grown. */
  #known() {
    if (this.#knowledge?.lexicon.vocabulary !== this.#engine.vocabulary) {
      const lexicon = new Lexicon(this.#engine);
      this.#knowledge = { lexicon, recent: new RecentText(this.#engine.tokenizer, lexicon) };
      this.#preparing = this.#preparing.then(breathe).then(async () => {
        this.#guesser = await prepareGuesser(this.#engine, lexicon, this.#slips);
      });
    }
    return this.#knowledge;
  }
}

/** @param {Candidates} found */
function spareFor({ prefix, typedCapital, caseTells }) {
  if (!prefix) return SPARE_BEFORE_LETTERS;
  return typedCapital && caseTells ? SPARE_AFTER_CAPITAL : SPARE;
}
