/** The word-level hidden Markov model, decoded by Viterbi. Twin: lafz/vocalizer/sentence.py, which explains the costs. */

import { BOUNDARY, UNKNOWN } from "./costs.js";

/**
 * @import { Candidate } from "./candidates.js"
 * @typedef {object} Path
 * @property {number} cost
 * @property {number} token
 * @property {number} usual The token that would stand here if the word had its usual reading.
 * @property {Candidate} [candidate]
 * @property {Path} [before]
 */

const EZAFE_TOKEN = "+";
const RARE_TOKEN = "*";
const STRONGEST_LINK = 25;

export class WordModel {
  #costs;
  #weight;
  #ezafe;
  #rare;
  #alone;

  /**
   * @param {import("./costs.js").Costs} costs
   * @param {number} weight How far word pairs are trusted, in tenths.
   */
  constructor(costs, weight) {
    this.#costs = costs;
    this.#weight = weight;
    this.#ezafe = costs.find(EZAFE_TOKEN);
    this.#rare = costs.find(RARE_TOKEN);
    this.#alone = costs.after([]);
  }

  /**
   * @param {Candidate[][]} words
   * @param {number[]} ezafeOdds
   */
  choose(words, ezafeOdds) {
    /** @type {Path[]} */
    let paths = [{ cost: 0, token: BOUNDARY, usual: BOUNDARY }];
    words.forEach((candidates, place) => (paths = this.#advance(paths, candidates, ezafeOdds[place])));
    const chosen = [];
    let path = this.#bestStep(paths, BOUNDARY, BOUNDARY).before;
    for (; path.before && path.candidate; path = path.before) chosen.push(path.candidate);
    return chosen.reverse();
  }

  /**
   * @param {Path[]} paths
   * @param {Candidate[]} candidates
   * @param {number} odds
   * @returns {Path[]}
   */
  #advance(paths, candidates, odds) {
    const usual = this.#token(candidates[0], this.#rare);
    // Pairs know nothing of a rare reading, so it must win on its own cost.
    const tokens = candidates.map((candidate) => this.#token(candidate, usual));
    const ezafeLinks = tokens.map((token) => this.#link(token, this.#ezafe));
    return candidates.map((candidate, index) => {
      const { before, step } = this.#bestStep(paths, tokens[index], usual);
      const cost = step + 10 * (candidate.cost + Math.max(0, candidate.ezafe ? -odds : odds));
      if (!candidate.ezafe) return { cost, token: tokens[index], usual, candidate, before };
      const link = ezafeLinks[index] - Math.min(...ezafeLinks);
      return { cost: cost + link, token: this.#ezafe, usual: this.#ezafe, candidate, before };
    });
  }

  /**
   * @param {Candidate} candidate
   * @param {number} otherwise
   */
  #token(candidate, otherwise) {
    const token = this.#costs.find(candidate.token);
    return token === UNKNOWN ? otherwise : token;
  }

  /**
   * @param {Path[]} paths
   * @param {number} token
   * @param {number} usual
   */
  #bestStep(paths, token, usual) {
    const steps = paths.map((path) =>
      path.token === path.usual && token === usual
        ? path.cost
        : path.cost + this.#link(path.token, token) - this.#link(path.usual, usual),
    );
    const step = Math.min(...steps);
    return { before: paths[steps.indexOf(step)], step };
  }

  /**
   * Only what the word before changes: a reading's own cost already says how common it is.
   * @param {number} before
   * @param {number} token
   */
  #link(before, token) {
    return this.#weight * Math.min(this.#costs.after([before])(token) - this.#alone(token), STRONGEST_LINK);
  }
}
