/** Reads Persian text the Iranian way, or the Tajik way. Twin: lafz/vocalizer/variety.py. */

import { CandidateFinder } from "./candidates.js";
import { LetterModel } from "./letters.js";
import { Lexicon } from "./lexicon.js";
import { DAMMA, hasAny, KASRA, markedForTajik, Script, withoutVowels } from "./script.js";
import { WordModel } from "./sentence.js";
import { SoundTable } from "./sounds.js";
import { isTie, standIns, WordFinder } from "./words.js";
import { Orthography, withMarks } from "./writing.js";

/**
 * @import { Candidate } from "./candidates.js"
 * @import { Costs } from "./costs.js"
 * @import { Word } from "./script.js"
 * @typedef {{ start: number, end: number, word: Word, candidate: Candidate }} Choice
 * @typedef {{ text: string, start?: number, end?: number, choice?: Candidate }} Part
 *   A word, with its place in the source and its reading, or else what lies between words.
 * @typedef {(start: number, end: number) => Candidate | undefined} Choose The reading that someone chose for a word.
 */

const REMEMBERED_WORDS = 50_000;

export class Variety {
  #script;
  #table;
  #words;
  #finder;
  #wordModel;
  #ezafe;
  #tiedOdds;
  #orthography;
  #iranian;
  /** @type {Map<string, { word: Word, candidates: Candidate[], attributes: number[] }>} */
  #analysed = new Map();

  /**
   * @param {any} rules
   * @param {string} name
   * @param {{ entries: Map<string, string>, letters: Costs, words: Costs }} models
   * @param {import("./ezafe.js").EzafeModel} ezafe
   * @param {Variety} [iranian] Marks follow Iranian speech, so the Tajik variety asks it what they mean.
   */
  constructor(rules, name, { entries, letters, words }, ezafe, iranian) {
    this.#iranian = iranian;
    const own = rules[name];
    this.#script = new Script(rules);
    this.#table = new SoundTable(own.sounds);
    const lexicon = new Lexicon(this.#script, this.#table, entries, own);
    this.#words = new WordFinder(this.#script, rules, (spelling) => lexicon.listed(spelling).length > 0);
    this.#finder = new CandidateFinder(
      this.#script,
      this.#table,
      lexicon,
      new LetterModel(this.#table, letters),
    );
    this.#wordModel = new WordModel(words, own.word_weight);
    this.#ezafe = ezafe;
    this.#tiedOdds = rules.ezafe.tied_odds;
    this.#orthography = new Orthography(own);
  }

  /**
   * @param {string} line
   * @param {boolean} asMarks
   * @param {Choose} choose
   * @returns {Part[]}
   */
  parts(line, asMarks, choose) {
    const choices = this.#read(line, choose);
    const gaps = choices.map(({ start }, index) => line.slice(choices[index - 1]?.end ?? 0, start));
    const written = asMarks
      ? {
          gaps,
          words: choices.map(({ start, end, candidate }) =>
            this.alone(line.slice(start, end), candidate, true),
          ),
        }
      : this.#transcribe(choices, gaps);
    const parts = choices.flatMap(({ start, end, candidate }, index) => [
      { text: written.gaps[index] },
      { text: written.words[index], start, end, choice: candidate },
    ]);
    return [...parts, { text: line.slice(choices.at(-1)?.end) }];
  }

  /**
   * One word by itself, in this reading.
   * @param {string} source
   * @param {Candidate} candidate
   * @param {boolean} asMarks
   */
  alone(source, candidate, asMarks) {
    const { word } = this.#analyse(source);
    if (asMarks) return withMarks(source, word, candidate, this.#script, this.#table);
    return this.#orthography.write(this.#orthography.spoken(word, candidate));
  }

  /** @param {string} source */
  alternatives(source) {
    return this.#finder.alternatives(this.#analyse(source).word);
  }

  /**
   * @param {Choice[]} choices
   * @param {string[]} sourceGaps The text before each.
   */
  #transcribe(choices, sourceGaps) {
    const spoken = choices.map(({ word, candidate }) => this.#orthography.spoken(word, candidate));
    const gaps = sourceGaps.map((gap, index) => {
      if (!index || (gap !== " " && !isTie(gap))) return gap;
      const compound = gap !== " " && this.#isCompound(choices[index - 1], choices[index]);
      return compound || this.#orthography.leans(spoken[index - 1], spoken[index]) ? "" : " ";
    });
    const words = spoken.map((sounds, index) =>
      this.#orthography.write(sounds, index && !gaps[index] ? spoken[index - 1] : "", gaps[index + 1] === ""),
    );
    return { gaps, words };
  }

  /**
   * @param {string} line
   * @param {Choose} choose
   * @returns {Choice[]}
   */
  #read(line, choose) {
    const spans = this.#words.spans(line);
    /** @type {{ candidates: Candidate[], attributes: number[] }[]} */
    const context = [];
    const addGap = (/** @type {string} */ gap) => {
      for (const token of standIns(gap)) {
        const candidates = [{ sounds: [], cost: 0, ezafe: false, token }];
        context.push({ candidates, attributes: this.#ezafe.attributes(token) });
      }
    };
    const words = spans.map(({ start, end }, index) => {
      addGap(line.slice(spans[index - 1]?.end ?? 0, start));
      const { word, candidates, attributes } = this.#analyse(line.slice(start, end));
      const chosen = choose(start, end);
      return {
        start,
        end,
        word,
        place: context.push({ candidates: chosen ? [chosen] : candidates, attributes }) - 1,
      };
    });
    addGap(line.slice(spans.at(-1)?.end));
    const odds = this.#ezafe.logOdds(context.map(({ attributes }) => attributes));
    words.slice(0, -1).forEach(({ end, place }, index) => {
      if (isTie(line.slice(end, words[index + 1].start))) odds[place] += this.#tiedOdds;
    });
    const chosen = this.#wordModel.choose(
      context.map(({ candidates }) => candidates),
      odds,
    );
    return words.map(({ start, end, word, place }) => ({ start, end, word, candidate: chosen[place] }));
  }

  /**
   * The word with the marks that its reading in this variety calls for in Tajik.
   * @param {Word} word
   */
  #forTajik(word) {
    const { sounds } = this.#finder.candidates(word)[0];
    const isUsual = this.#finder
      .candidates(withoutVowels(word))
      .some((other) => other.sounds.join() === sounds.join());
    return markedForTajik(word, sounds, isUsual);
  }

  /** @param {string} source */
  #analyse(source) {
    let analysis = this.#analysed.get(source);
    if (!analysis) {
      if (this.#analysed.size === REMEMBERED_WORDS) this.#analysed.clear();
      let word = this.#script.parse(source);
      if (this.#iranian && hasAny(word.marks.join(""), KASRA + DAMMA)) word = this.#iranian.#forTajik(word);
      const attributes = this.#ezafe.attributes(this.#script.contextKey(word));
      this.#analysed.set(
        source,
        (analysis = { word, candidates: this.#finder.candidates(word), attributes }),
      );
    }
    return analysis;
  }

  /**
   * @param {Choice} left
   * @param {Choice} right
   */
  #isCompound(left, right) {
    const free = this.#words.freeWords;
    return !(left.candidate.ezafe || free.has(left.word.spelling) || free.has(right.word.spelling));
  }
}
