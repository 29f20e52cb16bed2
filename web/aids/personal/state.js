/** What is known of one person, and the changes that lead to it. It is kept by word, so any model can use it. */

import { breathe } from "../../engine/files.js";
import { nameOf, opensSentence } from "../lexicon.js";
import { Tally } from "../tally.js";

/**
 * @import { Engine } from "../../engine/engine.js"
 * @import { Run, Word } from "../tally.js"
 *
 * @typedef {[word: string, count: number, last: number, added: boolean]} WordRow
 * @typedef {[words: string, count: number, last: number]} RunRow Two or three words, with a tab between them.
 * @typedef {{ type: "learn", context: string[], tokens: string[] }
 *   | { type: "add" | "forget" | "block" | "unblock", word: string }
 *   | { type: "pause", paused: boolean }
 *   | { type: "restart", paused: boolean, blocked: string[] }
 *   | { type: "merge", clock: number, words: WordRow[], runs: RunRow[] }} Change An empty token is a gap.
 */

const MOST_WORDS = 30_000;
const MOST_RUNS = 100_000;
/** When room runs out, being this many words older counts as being half as common. */
const HALF_LIFE = 20_000;
const SHARE_KEPT = 0.9;
const ROWS_A_CHANGE = 400;

export class PersonalState {
  tally = new Tally();
  /** @type {Map<string, string>} Spellings by name. */
  blocked = new Map();
  paused = false;
  addedCount = 0;
  #language;

  /** @param {Pick<Engine, "spelling" | "tokenizer">} language */
  constructor(language) {
    this.#language = language;
  }

  /** @param {string} word */
  find(word) {
    return this.tally.words.get(this.#name(word));
  }

  /** @param {string} word */
  isBlocked(word) {
    return this.blocked.has(this.#name(word));
  }

  /** @param {Change} change */
  apply(change) {
    switch (change.type) {
      case "learn":
        this.#learn(change.context, change.tokens);
        return this.#makeRoom();
      case "merge":
        this.#merge(change.clock, change.words, change.runs);
        return this.#makeRoom();
      case "add":
        return this.#add(change.word);
      case "forget":
        return this.#forget(change.word);
      case "block":
        this.blocked.set(this.#name(change.word), change.word);
        return this.#forget(change.word);
      case "unblock":
        return void this.blocked.delete(this.#name(change.word));
      case "pause":
        return void (this.paused = change.paused);
      case "restart":
        this.tally = new Tally();
        this.addedCount = 0;
        this.blocked = new Map(change.blocked.map((word) => [this.#name(word), word]));
        this.paused = change.paused;
    }
  }

  /** The tally as rows: the words, the commonest first, and each pair followed by its triples. */
  async rows() {
    const others = [...this.tally.words.values()].filter((word) => !word.isWord);
    /** @type {WordRow[]} */
    const words = [];
    /** @type {RunRow[]} */
    const runs = [];
    /** @type {(context: Run, text: string) => void} */
    const listFollowers = (context, text) => {
      for (const run of context.followers) {
        runs.push([text + "\t" + run.word.spelling, run.count, run.last]);
        listFollowers(run, runs[runs.length - 1][0]);
      }
    };
    for (const { spelling, run, added } of [...this.tally.shelf("").map(({ word }) => word), ...others]) {
      words.push([spelling, run.count, run.last, added]);
      listFollowers(run, spelling);
      if (words.length % 16 === 0) await breathe();
    }
    return { clock: this.tally.clock, words, runs };
  }

  /** @param {string} word */
  #name(word) {
    return this.tally.words.has(word) ? word : nameOf(this.#language.spelling, word);
  }

  /**
   * Nothing for a blocked word.
   * @param {string} word
   */
  #enter(word) {
    const { spelling, tokenizer } = this.#language;
    const name = this.#name(word);
    if (this.blocked.has(name)) return undefined;
    const known = this.tally.words.get(name);
    return (
      known ?? this.tally.enter({ word, name, key: spelling.fold(word), isWord: tokenizer.isWord(word) })
    );
  }

  /**
   * @param {string[]} context
   * @param {string[]} tokens
   */
  #learn(context, tokens) {
    let [previous, beforeThat] = context.map((token) => (token ? this.#enter(token) : undefined)).reverse();
    for (const token of tokens) {
      const word = token ? this.#enter(token) : undefined;
      if (word && !word.added && !opensSentence(previous?.spelling)) word.spelling = token;
      if (word) this.tally.count(word, previous, beforeThat);
      [previous, beforeThat] = [word, previous];
    }
  }

  /** @param {string} spelling */
  #add(spelling) {
    this.blocked.delete(this.#name(spelling));
    const word = /** @type {Word} */ (this.#enter(spelling));
    this.#markAdded(word, spelling);
    this.tally.raiseWord(word, 0, this.tally.clock);
  }

  /**
   * @param {Word} word
   * @param {string} spelling
   */
  #markAdded(word, spelling) {
    if (!word.added) this.addedCount++;
    Object.assign(word, { spelling, added: true });
  }

  /** @param {string} spelling */
  #forget(spelling) {
    const forgotten = this.find(spelling);
    if (forgotten?.added) this.addedCount--;
    if (forgotten) this.tally.keep((word) => word !== forgotten);
  }

  /**
   * The larger of two counts stands, so that merging the same rows twice changes nothing.
   * @param {number} clock
   * @param {WordRow[]} words
   * @param {RunRow[]} runs
   */
  #merge(clock, words, runs) {
    const { tally } = this;
    tally.clock = Math.max(tally.clock, clock);
    for (const [spelling, count, last, added] of words) {
      const word = this.#enter(spelling);
      if (word && added) this.#markAdded(word, spelling);
      if (word) tally.raiseWord(word, count, last);
    }
    for (const [text, count, last] of runs) {
      const [first, ...rest] = text.split("\t").map((spelling) => this.find(spelling));
      const word = rest.pop();
      const context = rest.length ? first?.run.follower(rest[0]) : first?.run;
      if (context && word) tally.raiseFollower(context, word, count, last);
    }
  }

  /** Past either bound, drop the rarest and oldest. */
  #makeRoom() {
    const { tally } = this;
    if (tally.words.size <= MOST_WORDS && tally.longRuns <= MOST_RUNS) return;
    const words = [...tally.words.values()];
    const pairs = words.flatMap((word) => word.run.followers);
    const leastWord = leastWorth(words.map(wordWorth), MOST_WORDS);
    const leastRun = leastWorth(pairs.concat(pairs.flatMap((pair) => pair.followers)).map(worth), MOST_RUNS);
    tally.keep(
      (word) => word.added || wordWorth(word) > leastWord,
      (run) => worth(run) > leastRun,
    );
  }
}

/**
 * Rows as changes that are each quick to apply.
 * @param {{ clock: number, words: WordRow[], runs: RunRow[] }} rows
 */
export function mergeChanges({ clock, words, runs }) {
  /** @type {Change[]} */
  const changes = [];
  for (let start = 0; start < words.length; start += ROWS_A_CHANGE) {
    changes.push({ type: "merge", clock, words: words.slice(start, start + ROWS_A_CHANGE), runs: [] });
  }
  for (let start = 0; start < runs.length; start += ROWS_A_CHANGE) {
    changes.push({ type: "merge", clock, words: [], runs: runs.slice(start, start + ROWS_A_CHANGE) });
  }
  return changes;
}

/** @param {Run} run */
function worth(run) {
  return Math.log2(run.count + 1) + run.last / HALF_LIFE;
}

/** @param {Word} word */
function wordWorth(word) {
  return word.added ? Infinity : worth(word.run);
}

/**
 * The worth to exceed, for there to be room again.
 * @param {number[]} worths
 * @param {number} most
 */
function leastWorth(worths, most) {
  return Float64Array.from(worths).sort()[worths.length - Math.floor(most * SHARE_KEPT)] ?? -Infinity;
}
