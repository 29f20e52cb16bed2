/** The words that typed letters may stand for through a slip: a walk of the letter tree that gives up on weak branches. */

import { NO_NODE, ROOT } from "./letter-tree.js";
import { ODDS } from "./slips.js";

/**
 * @import { LetterTree } from "./letter-tree.js"
 * @import { Slips } from "./slips.js"
 * @typedef {{ id: number, odds: number, worth: number }} Correction Its worth is its odds times its count.
 */

const END = -1;
const MOST_FOUND = 10;
/** What a correction that also completes counts for. People tend to look for one once the word is whole. */
const UNFINISHED = 0.1;
const TWO_SLIPS_FROM = 6;
const LEAST_WORTH_OF_TWO = 0.0001;
/** The least share of the best correction's worth, for one through two slips. */
const RIVAL = 0.1;

export class Corrector {
  #tree;
  #slips;
  #counts;
  /** @type {number[]} */
  #typed = [];
  #typedNode = NO_NODE;
  /** @type {Correction[]} The worthiest first. */
  #found = [];
  #leastWorth = 0;

  /**
   * @param {LetterTree} tree
   * @param {Slips} slips
   * @param {Uint32Array} counts By word id.
   */
  constructor(tree, slips, counts) {
    this.#tree = tree;
    this.#slips = slips;
    this.#counts = counts;
  }

  /**
   * The worthiest words that do not simply start with these letters.
   * @param {number[]} typed
   * @param {number} leastWorth
   */
  search(typed, leastWorth) {
    this.#typed = typed;
    this.#typedNode = this.#tree.path(typed)[typed.length] ?? NO_NODE;
    this.#found = [];
    this.#leastWorth = leastWorth;
    this.#walk(ROOT, 0, 1, 1);
    // Two slips cost a far wider search, so it is kept for letters that start no word, and for real rivals.
    if (this.#typedNode === NO_NODE && typed.length >= TWO_SLIPS_FROM) {
      this.#leastWorth = Math.max(this.#leastWorth, LEAST_WORTH_OF_TWO, (this.#found[0]?.worth ?? 0) * RIVAL);
      this.#walk(ROOT, 0, 1, 2);
    }
    return this.#found;
  }

  /**
   * Follow the typed letters from `index` on, trying each slip on the way while any is left.
   * @param {number} node
   * @param {number} index
   * @param {number} odds
   * @param {number} slipsLeft
   */
  #walk(node, index, odds, slipsLeft) {
    for (; node !== NO_NODE && this.#isWorthwhile(node, odds); index++) {
      if (index === this.#typed.length) return this.#collect(node, odds, odds * UNFINISHED);
      if (slipsLeft) this.#slip(node, index, odds, slipsLeft - 1);
      node = this.#tree.child(node, this.#typed[index]);
    }
  }

  /**
   * @param {number} node
   * @param {number} index
   * @param {number} odds
   * @param {number} slipsLeft After this one.
   */
  #slip(node, index, odds, slipsLeft) {
    const tree = this.#tree;
    const typed = this.#typed;
    const letter = typed[index];
    const following = index + 1 < typed.length ? typed[index + 1] : END;
    for (let child = node + 1; child < tree.end[node]; child = tree.end[child]) {
      const meant = tree.letter[child];
      if (meant === letter || !this.#isWorthwhile(child, odds * ODDS.missing)) continue;
      if (following === END) this.#walk(child, index + 1, odds * this.#slips.wrong(letter, meant), 0);
      // The letter after a slip must be right, which rules out most slips here and now.
      for (let next = child + 1; next < tree.end[child]; next = tree.end[next]) {
        if (tree.letter[next] === following)
          this.#walk(next, index + 2, odds * this.#slips.wrong(letter, meant), slipsLeft);
        if (tree.letter[next] !== letter) continue;
        this.#walk(next, index + 1, odds * ODDS.missing, slipsLeft);
        if (meant === following) this.#walk(next, index + 2, odds * ODDS.swapped, slipsLeft);
      }
    }
    this.#walk(node, index + 1, odds * this.#slips.extra(typed, index), slipsLeft);
  }

  /**
   * @param {number} node
   * @param {number} odds For the word that ends here.
   * @param {number} oddsBelow
   */
  #collect(node, odds, oddsBelow) {
    const { word, end } = this.#tree;
    if (node === this.#typedNode) return;
    if (word[node]) this.#keep(word[node], odds);
    for (let child = node + 1; child < end[node]; child = end[child]) {
      if (this.#isWorthwhile(child, oddsBelow)) this.#collect(child, oddsBelow, oddsBelow);
    }
  }

  /**
   * @param {number} id
   * @param {number} odds
   */
  #keep(id, odds) {
    const found = this.#found;
    const worth = odds * this.#counts[id];
    if (worth <= this.#leastWorth) return;
    let slot = found.findIndex((correction) => correction.id === id);
    if (slot >= 0 && found[slot].worth >= worth) return;
    if (slot < 0) slot = Math.min(found.length, MOST_FOUND - 1);
    for (; slot > 0 && found[slot - 1].worth < worth; slot--) found[slot] = found[slot - 1];
    found[slot] = { id, odds, worth };
    if (found.length === MOST_FOUND)
      this.#leastWorth = Math.max(this.#leastWorth, found[MOST_FOUND - 1].worth);
  }

  /**
   * @param {number} node
   * @param {number} odds
   */
  #isWorthwhile(node, odds) {
    return odds * this.#counts[this.#tree.best[node]] > this.#leastWorth;
  }
}
