/** The words that might be meant at the caret, each with the evidence for it. */

import { APOSTROPHE } from "../engine/spelling.js";
import { UNKNOWN_ID } from "../engine/tokens.js";
import { opensSentence, startsWithCapital } from "./lexicon.js";

/**
 * @import { Engine } from "../engine/engine.js"
 * @import { Query } from "../engine/tokens.js"
 * @import { Lexicon, Term } from "./lexicon.js"
 * @import { PersonalState } from "./personal/state.js"
 * @import { Run, Tally } from "./tally.js"
 *
 * @typedef {object} Sightings What one tally has seen of a word.
 * @property {number} count
 * @property {number} clock How many tokens the tally has seen in all.
 * @property {number} age How many of them came after the word.
 * @property {number} pairs How often it followed the last token.
 * @property {number} allPairs How often anything did.
 * @property {number} triples The same, for the last two tokens.
 * @property {number} allTriples
 */

/** How many words a tally proposes from each of its lists. */
const FROM_A_LIST = 5;
/** Words more common than this are left to the engine, until a letter is typed. */
const COMMON_RATE = 0.001;
const USUAL_UNKNOWN_SHARE = 0.02;
const LEAST_UNKNOWN_FIT = 0.1;

export class Candidate {
  /** The engine's, once it has been asked. */
  probability = NaN;
  /** How much likelier the word is here than anywhere. */
  fit = 1;
  /** @type {Sightings | undefined} */
  recent;
  /** @type {Sightings | undefined} */
  personal;
  added = false;
  /** How far its sightings are taken to be meant, and not slips. */
  trust = 1;
  /** 1 if it has a capital that was not typed, -1 if it lacks one that was. */
  casing = 0;
  /** The chance of typing what was typed for this word, against typing it rightly. */
  odds = 1;
  /** For an unseen form, its share of the unknown words. */
  formShare = 0;
  /** @type {Candidate[] | undefined} The engine's less likely spellings of this name. */
  variants;
  score = 0;

  /** @param {Term} term */
  constructor(term) {
    this.term = term;
    this.word = term.word;
  }

  /** Whether the writer has used it, but only once. Both tallies may have counted that one time. */
  get isSeenOnce() {
    return !this.added && Math.max(this.recent?.count ?? 0, this.personal?.count ?? 0) === 1;
  }
}

export class Candidates {
  /** @type {Candidate[]} One for each name. */
  all = [];
  /** @type {Map<string, Candidate>} */
  #byName = new Map();
  #engine;
  #lexicon;
  #person;
  /** @type {string[]} The names of the last token and the one before. */
  #context;
  /** @type {string[]} */
  #apostrophes;

  /**
   * @param {Query} query
   * @param {Engine} engine
   * @param {Lexicon} lexicon
   * @param {PersonalState} person
   */
  constructor({ history, prefix }, engine, lexicon, person) {
    this.#engine = engine;
    this.#lexicon = lexicon;
    this.#person = person;
    this.#context = history.slice(-2).reverse().map((token) => lexicon.term(token).name);
    this.#apostrophes = prefix.includes(APOSTROPHE) ? this.#apostrophesOf(prefix) : [];
    this.prefix = prefix;
    this.key = prefix && engine.spelling.fold(prefix);
    this.typedCapital = startsWithCapital(prefix);
    /** Whether the first letter's case says something of the word. Text all in capitals says nothing. */
    this.caseTells = prefix !== "" && !opensSentence(history.at(-1)) && !(this.typedCapital && /.\p{Lu}/u.test(prefix));
  }

  /**
   * @param {import("../engine/engine.js").Suggestion[]} suggestions The engine's, the best first.
   */
  addSuggestions(suggestions) {
    for (const { word, score } of suggestions) {
      const term = this.#lexicon.term(word);
      if (this.#person.blocked.has(term.name)) continue;
      const candidate = new Candidate(term);
      candidate.probability = score;
      const rival = this.#byName.get(term.name);
      if (!rival) this.#list(candidate);
      else (rival.variants ??= []).push(candidate);
    }
  }

  /**
   * Nothing for a word that is here already, or may not be shown.
   * @param {Term} term
   */
  add(term, odds = 1) {
    if (this.#byName.has(term.name) || this.#person.blocked.has(term.name)) return undefined;
    if (term.hidden && !this.#person.tally.words.get(term.name)?.added) return undefined;
    if (this.#apostrophes.length && term.key.startsWith(this.key)) {
      const own = this.#apostrophesOf(term.word);
      if (!this.#apostrophes.every((detail) => own.includes(detail))) return undefined;
    }
    const candidate = new Candidate(term);
    candidate.odds = odds;
    this.#list(candidate);
    return candidate;
  }

  /**
   * Add the tally's best words: after the last two tokens, after the last one, and anywhere.
   * @param {Tally} tally
   */
  addFrom(tally) {
    for (const context of this.#contextsIn(tally)) if (context) this.#addRuns(context.followers, Infinity);
    this.#addRuns(tally.shelf(this.key), this.key ? Infinity : COMMON_RATE);
  }

  /**
   * Note what the tally has seen of each candidate.
   * @param {Tally} tally
   * @param {"recent" | "personal"} source
   */
  noteSightings(tally, source) {
    if (!tally.words.size) return;
    const [pairs, triples] = this.#contextsIn(tally);
    for (const candidate of this.all) {
      const word = tally.words.get(candidate.term.name);
      if (!word) continue;
      const pairCount = pairs?.follower(word)?.count ?? 0;
      candidate[source] = {
        count: word.run.count,
        clock: tally.clock,
        age: tally.clock - word.run.last,
        pairs: pairCount,
        allPairs: pairs?.total ?? 0,
        triples: pairCount && (triples?.follower(word)?.count ?? 0),
        allTriples: triples?.total ?? 0,
      };
      if (word.added) Object.assign(candidate, { added: true, word: word.spelling });
    }
  }

  /**
   * Ask the engine, in one call, about the words that it did not propose.
   * @param {string} text
   */
  async askEngine(text) {
    const unpriced = this.all.filter(({ probability }) => Number.isNaN(probability));
    const scores = unpriced.length ? await this.#engine.scores(text, unpriced.map(({ term }) => term.id)) : [];
    unpriced.forEach((candidate, index) => {
      const isKnown = candidate.term.id !== UNKNOWN_ID;
      candidate.probability = isKnown ? scores[index] : scores[index] * candidate.formShare;
      if (!isKnown) candidate.fit = Math.max(LEAST_UNKNOWN_FIT, scores[index] / USUAL_UNKNOWN_SHARE);
    });
    for (const candidate of this.all) {
      if (candidate.term.id !== UNKNOWN_ID) candidate.fit = candidate.probability / candidate.term.rate;
      this.#settleCase(candidate);
      candidate.variants?.forEach((variant) => this.#settleCase(variant));
    }
  }

  /** @param {Candidate} candidate */
  #list(candidate) {
    this.all.push(candidate);
    this.#byName.set(candidate.term.name, candidate);
  }

  /** @param {Candidate} candidate */
  #settleCase(candidate) {
    const { term } = candidate;
    if (term.id === UNKNOWN_ID && this.typedCapital && !candidate.added && !/\p{Lu}/u.test(term.word)) {
      // Seen only at a sentence's start, or never, so the writer knows best.
      candidate.word = term.word.replace(/^./u, (first) => this.#engine.spelling.upper(first));
    } else if (this.caseTells && !candidate.added) {
      candidate.casing = Number(term.capital) - Number(this.typedCapital);
    }
  }

  /**
   * @param {Run[]} runs
   * @param {number} mostRate
   */
  #addRuns(runs, mostRate) {
    let left = FROM_A_LIST;
    for (const { word } of runs) {
      if (!word.isWord || !word.key.startsWith(this.key)) continue;
      const term = this.#lexicon.term(word.spelling);
      if (term.rate < mostRate && this.add(term) && !--left) return;
    }
  }

  /**
   * The runs whose followers came after the last token, and after the last two.
   * @param {Tally} tally
   */
  #contextsIn({ words }) {
    const previous = words.get(this.#context[0]);
    return [previous?.run, previous && words.get(this.#context[1])?.run.follower(previous)];
  }

  /** @param {string} word */
  #apostrophesOf(word) {
    return this.#engine.spelling.details(word).filter((detail) => detail.endsWith(APOSTROPHE));
  }
}
