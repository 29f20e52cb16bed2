/** The odds that a word carries the ezafe, from the words on both sides of it. Twin: lafz/vocalizer/ezafe.py. */

const HASH_FACTOR = 1_000_003;
const EDGE = ".";

export class EzafeModel {
  /** @type {number[][][]} Each feature joins pairs of a distance and an attribute. */
  #features;
  /** @type {Map<string, string>} */
  #classes = new Map();
  #weights;

  /**
   * @param {{ features: number[][][], classes: Record<string, string> }} description
   * @param {Uint8Array} weights
   */
  constructor({ features, classes }, weights) {
    this.#features = features;
    for (const [name, keys] of Object.entries(classes))
      for (const key of keys.split(" ")) this.#classes.set(key, name);
    this.#weights = new Int8Array(weights);
  }

  /**
   * A word without a class is classed by its ending.
   * @param {string} key
   */
  attributes(key) {
    const [fine, broad] = this.#classes.get(key) ?? ["-" + key.slice(-2), "-" + key.slice(-1)];
    return [key, fine, broad, key.slice(-1), key.slice(-2), key.slice(-3), key.slice(0, 2)].map((text) =>
      [...text].reduce((hash, character) => this.#mix(hash, character.charCodeAt(0)), 0),
    );
  }

  /**
   * For each word of a line, in tenths of a nat.
   * @param {number[][]} words Their attributes.
   */
  logOdds(words) {
    const edge = this.attributes(EDGE);
    return words.map((_, place) => {
      let total = 0;
      this.#features.forEach((feature, index) => {
        let slot = index + 1;
        for (const [offset, attribute] of feature)
          slot = this.#mix(slot, (words[place + offset] ?? edge)[attribute]);
        total += this.#weights[slot];
      });
      return total;
    });
  }

  /**
   * @param {number} hash
   * @param {number} value
   */
  #mix(hash, value) {
    return (hash * HASH_FACTOR + value) % this.#weights.length;
  }
}
