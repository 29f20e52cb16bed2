/** All the readings of one word that its sentence may choose among. Twin: lafz/vocalizer/candidates.py. */

import { ending } from "./lexicon.js";
import { BEFORE_GAP } from "./script.js";
import { byCost, cheapest, DISOBEYED } from "./sounds.js";

/**
 * @import { Word } from "./script.js"
 * @import { Reading } from "./sounds.js"
 * @typedef {Reading & { ezafe: boolean, token: string }} Candidate `token` is what the word model knows it as.
 */

const MOST_READINGS = 5;
const WIDEST_GAP = 90;
/** A derived reading costs at least this much more than the best listed one. */
const DERIVED_BESIDE_LISTED = 30;
const MENDED = 50;
const GUESSED = 100;
const FEWEST_OFFERED = 3;

export class CandidateFinder {
  #script;
  #table;
  #lexicon;
  #letters;

  /**
   * @param {import("./script.js").Script} script
   * @param {import("./sounds.js").SoundTable} table
   * @param {import("./lexicon.js").Lexicon} lexicon
   * @param {import("./letters.js").LetterModel} letters
   */
  constructor(script, table, lexicon, letters) {
    this.#script = script;
    this.#table = table;
    this.#lexicon = lexicon;
    this.#letters = letters;
  }

  /**
   * The cheapest first; never empty.
   * @param {Word} word
   */
  candidates(word) {
    const plain = withEzafeChoices(word, this.#readings(word.spelling, word.marks));
    const found = this.#withWrittenEzafe(word, plain).sort(byCost);
    return found.filter(({ cost }) => cost <= found[0].cost + WIDEST_GAP);
  }

  /**
   * For a person to choose among: the candidates, and where those are few, the letter model's guesses.
   * @param {Word} word
   */
  alternatives(word) {
    const found = this.candidates(word);
    const known = new Set(found.map(({ sounds }) => sounds.join("")));
    const guesses = this.#guesses(this.#script.merge(word.spelling), word.marks).filter(
      ({ sounds }) => !known.has(sounds.join("")),
    );
    return [...found, ...withEzafeChoices(word, guesses.slice(0, Math.max(0, FEWEST_OFFERED - known.size)))];
  }

  /**
   * After a vowel the ezafe is written as ی: دریای, خانه‌ی.
   * @param {Word} word
   * @param {Candidate[]} others
   */
  #withWrittenEzafe({ spelling, marks, ezafe }, others) {
    const stem = spelling.slice(0, -1);
    if (stem.length < 2 || !spelling.endsWith("ی") || ezafe === false) return others;
    const afterGap = stem.endsWith("ه") && marks[stem.length - 1].includes(BEFORE_GAP);
    if (!/[او]$/.test(stem) && !afterGap) return others;
    const misfit = this.#table.misfit("ی", "y", marks[stem.length]);
    const written = this.#readings(stem, marks.slice(0, -1))
      .filter(({ sounds }) => "VH".includes(ending(stem, sounds)))
      .map(({ sounds, cost }) => ({
        sounds: [...sounds, "y"],
        cost: cost + misfit,
        ezafe: true,
        token: wordToken(stem, sounds),
      }));
    return written.length && afterGap && !misfit ? written : [...written, ...others];
  }

  /**
   * @param {string} spelling
   * @param {string[]} marks
   */
  #readings(spelling, marks) {
    const letters = this.#script.merge(spelling);
    const [listed, derived] = [this.#lexicon.listed(spelling), this.#lexicon.derived(spelling)];
    const extra =
      listed[0] && derived[0] ? Math.max(0, listed[0].cost + DERIVED_BESIDE_LISTED - derived[0].cost) : 0;
    let readings = [...listed, ...dearer(derived, extra)];
    if (marks.some(Boolean)) readings = readings.map((reading) => this.#heldTo(marks, letters, reading));
    if (readings.every(({ cost }) => cost >= DISOBEYED)) {
      readings.push(...dearer(this.#guesses(letters, marks), GUESSED));
    }
    return cheapest(readings, MOST_READINGS);
  }

  /**
   * @param {string} letters
   * @param {string[]} marks
   */
  #guesses(letters, marks) {
    const guesses = this.#letters.guess(letters, marks);
    const pronounceable = guesses.filter(({ sounds }) => this.#script.hasSyllables(sounds));
    return pronounceable.length ? pronounceable : guesses;
  }

  /**
   * @param {string[]} marks
   * @param {string} letters
   * @param {Reading} reading
   */
  #heldTo(marks, letters, reading) {
    const sounds = reading.sounds.map((sound, index) =>
      this.#table.mended(letters[index], sound, marks[index]),
    );
    const misfits = sounds.map((sound, index) => this.#table.misfit(letters[index], sound, marks[index]));
    const cost = reading.cost + (sounds.join() === reading.sounds.join() ? 0 : MENDED);
    return { sounds, cost: misfits.reduce((total, misfit) => total + misfit, cost) };
  }
}

/** @type {(readings: Reading[], extra: number) => Reading[]} */
const dearer = (readings, extra) => readings.map(({ sounds, cost }) => ({ sounds, cost: cost + extra }));

/**
 * Words in -i are too many to learn one by one, and in Tajik only context tells their -ӣ from -е.
 * @param {string} spelling
 * @param {string[]} sounds
 */
function wordToken(spelling, sounds) {
  const last = sounds[sounds.length - 1];
  return spelling.length > 3 && ["i", "ī", "e"].includes(last) ? "-" + last : sounds.join("");
}

/**
 * @param {Word} word
 * @param {Reading[]} readings
 * @returns {Candidate[]}
 */
function withEzafeChoices(word, readings) {
  return readings.flatMap(({ sounds, cost }) => {
    // After alef or a short vowel, an ezafe would have been written.
    const barred =
      sounds.length === 1 || /[اآ]$/.test(word.spelling) || /[aeo]n?$/.test(sounds[sounds.length - 1]);
    const choices = word.ezafe !== null ? [word.ezafe] : barred ? [false] : [false, true];
    return choices.map((ezafe) => ({ sounds, cost, ezafe, token: wordToken(word.spelling, sounds) }));
  });
}
