/** A stored n-gram model, asked by token and answering in tenths of a nat. Twin: lafz/vocalizer/costs.py. */

import { openModel } from "../engine/model.js";
import { wordCost } from "../engine/search.js";

/** @import { Entry, FetchFile } from "../engine/files.js" */

export const UNKNOWN = 0;
export const BOUNDARY = 1;
const MILLINATS_A_BIT = 693;

/**
 * @param {Entry} entry
 * @param {FetchFile} fetchFile
 */
export async function openCosts(entry, fetchFile) {
  const model = await openModel(entry, fetchFile);
  await model.loadRest();
  return new Costs(model);
}

export class Costs {
  #model;
  #ids;

  /** @param {import("../engine/model.js").NgramModel} model */
  constructor(model) {
    this.#model = model;
    this.#ids = new Map(model.vocabulary.words.map((token, id) => [token, id]));
    this.order = model.order;
  }

  /** @param {string} token */
  find(token) {
    return this.#ids.get(token) ?? UNKNOWN;
  }

  /**
   * @param {number[]} history
   * @returns {(token: number) => number} The cost of each token after it.
   */
  after(history) {
    const { vocabulary, scale } = this.#model;
    const rows = this.#model.rows(history);
    return (token) => Math.floor((wordCost(rows, vocabulary.costs, token) * MILLINATS_A_BIT) / (100 * scale));
  }
}
