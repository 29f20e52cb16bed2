/** Collects one keystroke's candidates, and the evidence for each. */

import { APOSTROPHE } from "../engine/spelling.js";
import { UNKNOWN_ID } from "../engine/tokens.js";
import { Candidate } from "./candidate.js";
import { opensSentence, startsWithCapital } from "./lexicon.js";
import { contextsOf } from "./tally.js";

/**
 * @import { Engine } from "../engine/engine.js"
 * @import { Query } from "../engine/tokens.js"
 * @import { Lexicon, Term } from "./lexicon.js"
 * @import { PersonalState } from "./personal/state.js"
 * @import { Run, Tally } from "./tally.js"
 */

/** How many words a tally proposes from each of its lists. */
const FROM_A_LIST = 6;
/** Rarer followers are still counted, for the words that another list proposes. */
const FOLLOWERS_READ = 200;
/** Words more common than this need no proposing, since the engine offers them where they fit. */
const COMMON_RATE = 0.003;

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
    this.#context = history
      .slice(-2)
      .reverse()
      .map((token) => lexicon.term(token).name);
    this.#apostrophes = prefix.includes(APOSTROPHE) ? this.#apostrophesOf(prefix) : [];
    this.prefix = prefix;
    this.key = prefix && engine.spelling.fold(prefix);
    this.typedCapital = startsWithCapital(prefix);
    /** Whether the first letter's case says something of the word. Text all in capitals says nothing. */
    this.caseTells =
      prefix !== "" && !opensSentence(history.at(-1)) && !(this.typedCapital && /.\p{Lu}/u.test(prefix));
  }

  /**
   * Add the engine's best words, and ask again while blocked words and repeated spellings leave too few.
   * @param {string} text
   * @param {number} wanted
   * @param {number} spare
   */
  async addSuggestions(text, wanted, spare) {
    for (let taken = 0, asked = wanted + spare; ; taken = asked, asked *= 4) {
      const suggestions = await this.#engine.suggest(text, asked);
      for (const { word, score } of suggestions.slice(taken))
        this.#addSuggestion(this.#lexicon.term(word), score);
      if (suggestions.length < asked || this.all.length > wanted) return;
    }
  }

  /**
   * Whether choosing it would change nothing. The editor keeps a typed capital.
   * @param {Candidate} candidate
   */
  isTypedOut({ word, term }) {
    return (
      term.key === this.key && (word === this.prefix || word === this.#engine.spelling.lower(this.prefix))
    );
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

  /** The engine leaves out a word that is typed in full, but guesses must be measured against it. */
  addTypedOut() {
    const term = this.#lexicon.term(this.prefix);
    if (term.id !== UNKNOWN_ID) this.add(term);
  }

  /**
   * Add the tally's commonest words after this context and anywhere, and its newest.
   * @param {Tally} tally
   */
  addFrom(tally) {
    if (!tally.words.size) return;
    for (const context of this.#contextsIn(tally)) this.#addRuns(context.followers, FOLLOWERS_READ, Infinity);
    this.#addRuns(tally.shelf(this.key), Infinity, this.key ? Infinity : COMMON_RATE);
    this.#addRuns(tally.latest, Infinity, COMMON_RATE);
  }

  /**
   * Note what the tally has seen of each candidate.
   * @param {Tally} tally
   * @param {"recent" | "personal"} source
   */
  noteSightings(tally, source) {
    if (!tally.words.size) return;
    const contexts = this.#contextsIn(tally);
    for (const candidate of this.all) {
      const word = tally.words.get(candidate.term.name);
      if (!word) continue;
      candidate[source] = tally.sightings(word, contexts);
      if (word.added) Object.assign(candidate, { added: true, word: word.spelling });
    }
  }

  /**
   * Ask the engine, in one call, about the words that it did not propose.
   * @param {string} text
   */
  async askEngine(text) {
    const unpriced = this.all.filter(({ probability }) => Number.isNaN(probability));
    const scores = unpriced.length
      ? await this.#engine.scores(
          text,
          unpriced.map(({ term }) => term.id),
        )
      : [];
    unpriced.forEach((candidate, index) => candidate.price(scores[index]));
    for (const candidate of this.all) {
      this.#settleCase(candidate);
      candidate.variants?.forEach((variant) => this.#settleCase(variant));
    }
  }

  /**
   * @param {Term} term
   * @param {number} probability
   */
  #addSuggestion(term, probability) {
    if (this.#person.blocked.has(term.name)) return;
    const candidate = new Candidate(term);
    candidate.price(probability);
    const rival = this.#byName.get(term.name);
    if (rival) (rival.variants ??= []).push(candidate);
    else this.#list(candidate);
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
   * @param {number} mostRead
   * @param {number} mostRate
   */
  #addRuns(runs, mostRead, mostRate) {
    let left = FROM_A_LIST;
    for (let index = 0; index < Math.min(runs.length, mostRead); index++) {
      const { word } = runs[index];
      if (!word.isWord || !word.key.startsWith(this.key)) continue;
      const term = this.#lexicon.term(word.spelling);
      if (term.rate < mostRate && this.add(term) && !--left) return;
    }
  }

  /** @param {Tally} tally */
  #contextsIn({ words }) {
    return contextsOf(words.get(this.#context[0]), words.get(this.#context[1]));
  }

  /** @param {string} word */
  #apostrophesOf(word) {
    return this.#engine.spelling.details(word).filter((detail) => detail.endsWith(APOSTROPHE));
  }
}
