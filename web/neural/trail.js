/**
 * The network's state after each token of the text last read, so that a new word costs one step and an
 * edit costs the steps after it. It is only a cache: which tokens are read depends on the text alone.
 *
 *     0        700       1400      2100
 *     |---------|---------|=========|==^      read from the last mark at least 300 characters back
 */

import { breathe } from "../engine/files.js";
import { BREAK } from "../engine/tokens.js";

/**
 * @import { Tokenizer } from "../engine/tokens.js"
 * @import { Network, State } from "./network.js"
 */

const MARK_SPACING = 700;
const LEAST_CONTEXT = 300;
/** Text that is dense with punctuation is cut likewise, by tokens. */
const TOKEN_SPACING = 200;
/** A word, a full stop and the sentence's end: what one keystroke can finish. */
const STEPS_AT_ONCE = 3;

export class Trail {
  #network;
  #tokenizer;
  /** @type {{ token: string, state: State }[]} */
  #steps = [];
  #probabilities;
  /** @type {State | undefined} What `#probabilities` follow from. */
  #predictedFrom;
  /** @type {string | undefined} The last text for which they hold. */
  #text;
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();

  /**
   * @param {Network} network
   * @param {Tokenizer} tokenizer
   */
  constructor(network, tokenizer) {
    this.#network = network;
    this.#tokenizer = tokenizer;
    this.#probabilities = new Float64Array(network.words);
  }

  /**
   * Lend out the probability of each word id after the text, less its unfinished word. Calls take turns.
   * @template Result
   * @param {string} text
   * @param {(probabilities: Float64Array) => Result | Promise<Result>} use
   */
  after(text, use) {
    const result = this.#turn.then(async () => {
      if (text !== this.#text) await this.#follow(text);
      return use(this.#probabilities);
    });
    this.#turn = result.catch(() => {});
    return result;
  }

  /** @param {string} text */
  async #follow(text) {
    const tokens = this.#context(text);
    const steps = this.#steps;
    let state = this.#network.start;
    for (const [index, token] of tokens.entries()) {
      if (steps[index]?.token !== token) {
        const atStart = tokens[index - 1] === BREAK && !this.#tokenizer.tokenized;
        steps.splice(index, Infinity, { token, state: this.#network.read(state, token, atStart) });
        if (tokens.length - index > STEPS_AT_ONCE) await breathe();
      }
      state = steps[index].state;
    }
    if (state !== this.#predictedFrom) this.#network.predict(state, this.#probabilities);
    [this.#predictedFrom, this.#text] = [state, text];
  }

  /** @param {string} text */
  #context(text) {
    const { prefix } = this.#tokenizer.query(text);
    const marks = Math.floor((text.length - prefix.length - LEAST_CONTEXT) / MARK_SPACING);
    const tokens = this.#tokenizer.tokens(marks > 0 ? text.slice(marks * MARK_SPACING) : "\n" + text);
    if (prefix) tokens.pop();
    // The network has never seen an empty sentence.
    const context = tokens.filter((token, index) => token !== BREAK || tokens[index - 1] !== BREAK);
    return context.slice(TOKEN_SPACING * Math.max(0, Math.floor(context.length / TOKEN_SPACING) - 1));
  }
}
