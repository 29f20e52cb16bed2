/** The forward pass of the LSTM, a token at a time. Twin: lafz/neural/network.py. */

import { FIRST_WORD_ID } from "../engine/tokens.js";
import { ROWS_PER_WORD } from "./lexicon.js";

/**
 * @import { Lexicon } from "./lexicon.js"
 * @import { Weights } from "./weights.js"
 * @typedef {{ hidden: Float64Array, cell: Float64Array }} State
 */

export class Network {
  #weights;
  #lexicon;
  #priors;
  #gates;
  #rowFactors;

  /**
   * @param {Weights} weights
   * @param {Lexicon} lexicon
   */
  constructor(weights, lexicon) {
    const { counts } = lexicon.vocabulary;
    this.#weights = weights;
    this.#lexicon = lexicon;
    this.#priors = counts.slice().fill(counts[FIRST_WORD_ID], 0, FIRST_WORD_ID);
    this.#gates = new Float64Array(4 * weights.units);
    this.#rowFactors = new Float64Array(weights.table.rows);
    this.words = counts.length;
    /** @type {State} */
    this.start = { hidden: new Float64Array(weights.units), cell: new Float64Array(weights.units) };
  }

  /**
   * @param {State} state
   * @param {string} token
   * @param {boolean} atStart
   * @returns {State}
   */
  read(state, token, atStart) {
    const { units, table, input, recurrent, gateBias } = this.#weights;
    const gates = this.#gates;
    gates.set(gateBias);
    input.addProduct(table.sumOfRows(this.#lexicon.rowsOf(token, atStart)), gates);
    recurrent.addProduct(state.hidden, gates);
    const hidden = new Float64Array(units);
    const cell = new Float64Array(units);
    // The gates lie in PyTorch's order: input, forget, cell, output.
    for (let unit = 0; unit < units; unit++) {
      const added = sigmoid(gates[unit]) * Math.tanh(gates[2 * units + unit]);
      cell[unit] = sigmoid(gates[units + unit]) * state.cell[unit] + added;
      hidden[unit] = sigmoid(gates[3 * units + unit]) * Math.tanh(cell[unit]);
    }
    return { hidden, cell };
  }

  /**
   * A word's logit is a sum over its rows, so its exponential is a product: one `exp` a row serves every word.
   * @param {State} state
   * @param {Float64Array} probabilities Filled in, by word id.
   */
  predict(state, probabilities) {
    const { table, projection, projectionBias } = this.#weights;
    const context = new Float64Array(projectionBias);
    projection.addProduct(state.hidden, context);
    const factors = this.#rowFactors.fill(0);
    table.addProduct(context, factors);
    for (let row = 0; row < factors.length; row++) factors[row] = Math.exp(factors[row]);

    const { rows } = this.#lexicon;
    const priors = this.#priors;
    let total = 0;
    for (let id = 0, at = 0; id < priors.length; id++, at += ROWS_PER_WORD) {
      const factor =
        factors[rows[at]] * factors[rows[at + 1]] * factors[rows[at + 2]] * factors[rows[at + 3]];
      total += probabilities[id] = priors[id] * factor;
    }
    const scale = 1 / total;
    for (let id = 0; id < priors.length; id++) probabilities[id] *= scale;
  }
}

/** @param {number} value */
function sigmoid(value) {
  return 1 / (1 + Math.exp(-value));
}
