/** `predictor.personal`: what people can do with their own words. */

import { normalise } from "../../engine/spelling.js";
import { LONGEST_WORD } from "../lexicon.js";
import { mergeChanges } from "./state.js";
import { readTransfer, writeTransfer } from "./transfer.js";

/**
 * @import { Engine } from "../../engine/engine.js"
 * @import { Change, PersonalState } from "./state.js"
 * @import { PersonalStore } from "./store.js"
 */

/** Of added words, and of blocked ones. Neither kind is ever dropped for room. */
const MOST_CHOSEN = 25_000;

export class PersonalWords {
  #store;
  #language;

  /**
   * @param {PersonalStore} store
   * @param {Pick<Engine, "spelling" | "tokenizer">} language
   */
  constructor(store, language) {
    this.#store = store;
    this.#language = language;
  }

  /** The added words first, then the commonest. */
  list() {
    return this.#store.inTurn(async ({ tally }) => {
      const words = tally
        .shelf("")
        .map(({ word, count }) => ({ word: word.spelling, count, added: word.added }));
      return words.sort((one, other) => Number(other.added) - Number(one.added));
    });
  }

  blocked() {
    return this.#store.inTurn(async ({ blocked }) => [...blocked.values()]);
  }

  isPaused() {
    return this.#store.inTurn(async ({ paused }) => paused);
  }

  /** @param {string} word */
  add(word) {
    return this.#change((state) => {
      checkRoom(state, [this.#oneWord(word)], []);
      return [{ type: "add", word: this.#oneWord(word) }];
    });
  }

  /** @param {string} word */
  block(word) {
    return this.#change((state) => {
      checkRoom(state, [], [this.#oneWord(word)]);
      return [{ type: "block", word: this.#oneWord(word) }];
    });
  }

  /** @param {string} word */
  forget(word) {
    return this.#change(() => [{ type: "forget", word: this.#oneWord(word) }]);
  }

  /** @param {string} word */
  unblock(word) {
    return this.#change(() => [{ type: "unblock", word: this.#oneWord(word) }]);
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    return this.#change(() => [{ type: "pause", paused: Boolean(paused) }]);
  }

  /** Every word goes, the blocked ones too. A pause stays. */
  wipe() {
    return this.#change(({ paused }) => [{ type: "restart", paused, blocked: [] }]);
  }

  export() {
    return this.#store.inTurn(async (state) => {
      return writeTransfer({ ...(await state.rows()), blocked: [...state.blocked.values()] });
    });
  }

  /**
   * Adds to the words that are here.
   * @param {string} exported
   */
  import(exported) {
    return this.#change((state) => {
      const contents = readTransfer(exported);
      checkRoom(
        state,
        contents.words.filter(([, , , added]) => added).map(([word]) => word),
        contents.blocked,
      );
      return [
        ...contents.blocked.map((word) => /** @type {Change} */ ({ type: "block", word })),
        ...mergeChanges(contents),
      ];
    });
  }

  /** @param {(state: PersonalState) => Change[]} makeChanges */
  async #change(makeChanges) {
    if (await this.#store.change(makeChanges)) return;
    throw new Error(
      "The browser's storage is full or closed, so this change may last only until the page is closed.",
    );
  }

  /** @param {string} text */
  #oneWord(text) {
    if (typeof text !== "string") throw new TypeError("A word must be a string.");
    const word = normalise(text).trim();
    if (word.length > LONGEST_WORD) throw new RangeError(`A word may have at most ${LONGEST_WORD} letters.`);
    if (
      /[\s\p{Cc}]/u.test(word) ||
      !this.#language.spelling.fold(word) ||
      !this.#language.tokenizer.isWord(word)
    ) {
      throw new RangeError(`"${word}" is not a single word.`);
    }
    return word;
  }
}

/**
 * @param {PersonalState} state
 * @param {string[]} added
 * @param {string[]} blocked
 */
function checkRoom(state, added, blocked) {
  const newlyAdded = added.filter((word) => !state.find(word)?.added).length;
  const newlyBlocked = blocked.filter((word) => !state.isBlocked(word)).length;
  if (state.addedCount + newlyAdded > MOST_CHOSEN || state.blocked.size + newlyBlocked > MOST_CHOSEN) {
    throw new RangeError(`At most ${MOST_CHOSEN} words can be added, and as many blocked.`);
  }
}
