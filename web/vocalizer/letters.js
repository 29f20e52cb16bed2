/** The letter-level hidden Markov model, decoded by beam Viterbi. Twin: lafz/vocalizer/letters.py. */

import { BOUNDARY, UNKNOWN } from "./costs.js";
import { byCost } from "./sounds.js";

/**
 * @typedef {{ cost: number, history: number[], sound: string, before: Path | null }} Path
 * @typedef {{ sound: string, token: number, cost: number }} State
 */

const BEAM = 10;
/** A path this much dearer than the best is dropped. */
const WIDEST_GAP = 80;
const UNSEEN = 100;

export class LetterModel {
  #table;
  #costs;

  /**
   * @param {import("./sounds.js").SoundTable} table
   * @param {import("./costs.js").Costs} costs
   */
  constructor(table, costs) {
    this.#table = table;
    this.#costs = costs;
  }

  /**
   * The likeliest readings of merged letters that fit the marks, the best first.
   * @param {string} letters
   * @param {string[]} marks
   */
  guess(letters, marks) {
    /** @type {Path[]} */
    let paths = [{ cost: 0, history: [BOUNDARY], sound: "", before: null }];
    marks.forEach((given, index) => (paths = this.#extend(paths, this.#states(letters[index], given))));
    return paths
      .map((path) => ({
        sounds: soundsOf(path),
        cost: path.cost + this.#costs.after(path.history)(BOUNDARY),
      }))
      .sort(byCost);
  }

  /**
   * Each sound worth trying, with its token and what it costs whatever comes before.
   * @param {string} letter
   * @param {string} marks
   */
  #states(letter, marks) {
    const states = this.#table.options[letter].map((sound) => {
      const token = this.#costs.find(letter + sound);
      return {
        sound,
        token,
        cost: (token === UNKNOWN ? UNSEEN : 0) + this.#table.misfit(letter, sound, marks),
      };
    });
    const least = Math.min(...states.map(({ cost }) => cost));
    return states.filter(({ cost }) => cost <= least + WIDEST_GAP);
  }

  /**
   * @param {Path[]} paths
   * @param {State[]} states
   */
  #extend(paths, states) {
    /** @type {Path[]} */
    const extended = [];
    for (const before of paths) {
      const costOf = this.#costs.after(before.history);
      for (const { sound, token, cost } of states) {
        const history = [...before.history, token].slice(1 - this.#costs.order);
        extended.push({ cost: before.cost + cost + costOf(token), history, sound, before });
      }
    }
    extended.sort(byCost);
    /** @type {Map<string, Path>} */
    const kept = new Map();
    for (const path of extended) {
      if (kept.size === BEAM || path.cost > extended[0].cost + WIDEST_GAP) break;
      if (!kept.has(path.history.join())) kept.set(path.history.join(), path);
    }
    return [...kept.values()];
  }
}

/** @param {Path} last */
function soundsOf(last) {
  const sounds = [];
  for (let path = last; path.before; path = path.before) sounds.push(path.sound);
  return sounds.reverse();
}
