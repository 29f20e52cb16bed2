/** Counts of words, pairs and triples, kept by word. The text so far has one tally, and the person another. */

import { bisect } from "../engine/vocabulary.js";

const MOST_LATEST = 200;
const FEW_FOLLOWERS = 16;
/** @type {Run[]} Shared, and never added to. */
const NONE = [];

/** A run of one to three words. Its followers are the runs that are a word longer, the commonest first. */
export class Run {
  count = 0;
  /** The tally's clock when it was last seen. */
  last = 0;
  /** The sum of the followers' counts. */
  total = 0;
  followers = NONE;
  /** @type {Map<Word | undefined, Run> | undefined} The same, once there are many. */
  #byWord;

  /** @param {Word} word The run's last. */
  constructor(word) {
    this.word = word;
  }

  /** @param {Word | undefined} word */
  follower(word) {
    if (this.#byWord) return this.#byWord.get(word);
    for (const run of this.followers) if (run.word === word) return run;
    return undefined;
  }

  /** @param {Run} run */
  addFollower(run) {
    // Most runs have few followers, and a push would reserve room for many.
    if (!this.#byWord) return this.setFollowers(this.followers.concat(run));
    this.followers.push(run);
    this.#byWord.set(run.word, run);
  }

  /** @param {Run[]} runs */
  setFollowers(runs) {
    this.followers = runs;
    this.total = runs.reduce((sum, run) => sum + run.count, 0);
    this.#byWord = runs.length > FEW_FOLLOWERS ? new Map(runs.map((run) => [run.word, run])) : undefined;
  }
}

export class Word {
  /** Whether the person put it there. It then keeps its spelling, and is never dropped for room. */
  added = false;
  run = new Run(this);

  /** @param {Spelled} spelled */
  constructor({ word, key, name, isWord }) {
    this.spelling = word;
    this.key = key;
    this.name = name;
    /** Punctuation and placeholders are counted too, as context. */
    this.isWord = isWord;
  }
}

/**
 * @typedef {{ word: string, key: string, name: string, isWord: boolean }} Spelled
 * @typedef {{ count: number, occasions: number, age: number }} Sightings How often, of how many, and how many tokens ago.
 */

export class Tally {
  /** @type {Map<string, Word>} By name. */
  words = new Map();
  /** How many tokens were counted. */
  clock = 0;
  /** How many distinct pairs and triples there are. */
  longRuns = 0;
  /** @type {Run[]} The words that were counted last, the newest first. */
  latest = [];
  /** @type {Map<string, Run[]>} The words by their first two letters, by their first, and all under "". */
  #shelves = new Map();

  /**
   * The words that start like the key, as far as its second letter, the commonest first.
   * @param {string} key
   */
  shelf(key) {
    return this.#shelves.get(key.slice(0, 2)) ?? NONE;
  }

  /**
   * The word of this name, which is entered uncounted if it is new.
   * @param {Spelled} spelled
   */
  enter(spelled) {
    let word = this.words.get(spelled.name);
    if (word) return word;
    this.words.set(spelled.name, (word = new Word(spelled)));
    for (const label of shelfLabels(word)) {
      if (!this.#shelves.get(label)?.push(word.run)) this.#shelves.set(label, [word.run]);
    }
    return word;
  }

  /**
   * Count a word, and the pair and the triple that it ends.
   * @param {Word} word
   * @param {Word | undefined} previous
   * @param {Word | undefined} beforeThat
   */
  count(word, previous, beforeThat) {
    const now = ++this.clock;
    this.raiseWord(word, word.run.count + 1, now);
    for (const context of contextsOf(previous, beforeThat)) {
      this.raiseFollower(context, word, (context.follower(word)?.count ?? 0) + 1, now);
    }
    if (word.isWord && this.latest.unshift(word.run) > MOST_LATEST) this.latest.pop();
  }

  /**
   * What was seen of a word alone, and then after each context, as far as it was seen at all.
   * @param {Word} word
   * @param {Run[]} contexts
   * @returns {Sightings[]}
   */
  sightings(word, contexts) {
    const { clock } = this;
    const sightings = [{ count: word.run.count, occasions: clock, age: clock - word.run.last }];
    for (const context of contexts) {
      const run = context.follower(word);
      if (!run) break;
      sightings.push({ count: run.count, occasions: context.total, age: clock - run.last });
    }
    return sightings;
  }

  /**
   * Bring a word's count and time up to these.
   * @param {Word} word
   * @param {number} count
   * @param {number} last
   */
  raiseWord(word, count, last) {
    raise(word.run, count, last);
    for (const label of shelfLabels(word)) promote(this.shelf(label), word.run);
  }

  /**
   * The same for a word after a run.
   * @param {Run} context
   * @param {Word} word
   * @param {number} count
   * @param {number} last
   */
  raiseFollower(context, word, count, last) {
    let run = context.follower(word);
    if (!run) {
      context.addFollower((run = new Run(word)));
      this.longRuns++;
    }
    context.total += Math.max(0, count - run.count);
    raise(run, count, last);
    promote(context.followers, run);
    return run;
  }

  /**
   * Drop the words that fail the first test, with every run that holds one, and the runs that fail the second.
   * @param {(word: Word) => boolean} keepsWord
   * @param {(run: Run) => boolean} [keepsRun]
   */
  keep(keepsWord, keepsRun = () => true) {
    /** @param {Run} run */
    const keeps = (run) => keepsWord(run.word) && keepsRun(run);
    /** @param {Run} context */
    const thin = (context) => {
      // A copy has no room to spare.
      if (!context.followers.every(keeps)) context.setFollowers(context.followers.filter(keeps).slice());
      this.longRuns += context.followers.length;
      context.followers.forEach(thin);
    };
    this.longRuns = 0;
    for (const word of this.words.values()) {
      if (keepsWord(word)) thin(word.run);
      else this.words.delete(word.name);
    }
    for (const [label, runs] of this.#shelves)
      this.#shelves.set(
        label,
        runs.filter((run) => keepsWord(run.word)),
      );
    this.latest = this.latest.filter((run) => keepsWord(run.word));
  }
}

/**
 * The runs whose followers came after the last token, and after the last two, as far as there are such.
 * @param {Word | undefined} previous
 * @param {Word | undefined} beforeThat
 */
export function contextsOf(previous, beforeThat) {
  if (!previous) return NONE;
  const pair = beforeThat?.run.follower(previous);
  return pair ? [previous.run, pair] : [previous.run];
}

/** @param {Word} word */
function shelfLabels({ isWord, key }) {
  return isWord ? ["", key.slice(0, 1), key.slice(0, 2)].slice(0, key.length + 1) : [];
}

/**
 * @param {Run} run
 * @param {number} count
 * @param {number} last
 */
function raise(run, count, last) {
  run.count = Math.max(run.count, count);
  run.last = Math.max(run.last, last);
}

/**
 * Move a run that has risen ahead of the rarer ones, and of the older among equals.
 * @param {Run[]} runs
 * @param {Run} run
 */
function promote(runs, run) {
  const from = runs[runs.length - 1] === run ? runs.length - 1 : runs.indexOf(run);
  const to = bisect(0, from, (place) => (runs[place].count - run.count || runs[place].last - run.last) >= 0);
  if (to === from) return;
  runs.splice(from, 1);
  runs.splice(to, 0, run);
}
