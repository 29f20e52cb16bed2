/** The exact best words of a back-off model, from the heads of a few rows. Twin: lafz/reader/search.py. */

/** @import { Row } from "./row.js" */

/**
 * Up to k words with a place in the range, the best first, and equal costs by word id.
 * @param {Row[]} rows The longest history first.
 * @param {{ start: number, end: number }} range
 * @param {number} k
 * @param {(id: number) => boolean} allowed
 */
export function bestWords(rows, range, k, allowed) {
  /** @type {{ id: number, cost: number }[]} */
  const best = [];
  /** @type {Row | undefined} A longer history's words are all in the row below it, so one row settles them. */
  let above;
  let penalty = 0;
  for (const row of rows) {
    row.eachMatch(range, (position) => {
      const id = row.words[position];
      const cost = penalty + row.costs[position];
      let slot = best.length;
      while (slot > 0 && (cost - best[slot - 1].cost || id - best[slot - 1].id) < 0) slot--;
      if (slot >= k) return false;
      if (!(above && above.positionOf(id) >= 0) && allowed(id)) {
        best.splice(slot, 0, { id, cost });
        if (best.length > k) best.pop();
      }
      return true;
    });
    penalty += row.backoff;
    above = row;
  }
  return best;
}

/**
 * @param {Row[]} rows The longest history first, without the unigrams.
 * @param {Uint32Array} unigramCosts
 * @param {number} id
 */
export function wordCost(rows, unigramCosts, id) {
  let penalty = 0;
  for (const row of rows) {
    const position = row.positionOf(id);
    if (position >= 0) return penalty + row.costs[position];
    penalty += row.backoff;
  }
  return penalty + unigramCosts[id];
}
