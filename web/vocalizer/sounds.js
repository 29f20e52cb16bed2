/** The sounds that each letter may have, and how well each fits the writer's marks. Twin: lafz/vocalizer/sounds.py. */

import { SHADDA } from "./script.js";

/** @typedef {{ sounds: string[], cost: number }} Reading One sound for each letter. Costs are tenths of a nat. */

const TOLERATED = 50;
export const DISOBEYED = 2000;
const LAST_CONSONANT = /([^aeiou])\1?(?=[aeo]?$)/;
const SHORT_VOWEL = /(?<=.)[aeiou]$/;

export class SoundTable {
  #table;

  /**
   * By letter and sound: the marks that spell it, those it fits, and those it tolerates.
   * @param {Record<string, Record<string, string[]>>} table
   */
  constructor(table) {
    this.#table = table;
    this.options = Object.fromEntries(
      Object.entries(table).map(([letter, sounds]) => [letter, Object.keys(sounds)]),
    );
  }

  /**
   * @param {string} letter
   * @param {string} sound
   */
  marks(letter, sound) {
    return this.#table[letter][sound][0];
  }

  /**
   * Doubled, or with another short vowel, where that obeys the marks: the rest of a word can then stay.
   * @param {string} letter
   * @param {string} sound
   * @param {string} marks
   */
  mended(letter, sound, marks) {
    const obeys = (/** @type {string} */ other) => this.misfit(letter, other, marks) < DISOBEYED;
    if (obeys(sound)) return sound;
    const form = marks.includes(SHADDA) ? sound.replace(LAST_CONSONANT, "$1$1") : sound;
    const forms = [form, ...Array.from("aiueo", (vowel) => form.replace(SHORT_VOWEL, vowel))];
    return forms.find((other) => other in this.#table[letter] && obeys(other)) ?? sound;
  }

  /**
   * @param {string} letter
   * @param {string} sound
   * @param {string} marks
   */
  misfit(letter, sound, marks) {
    const [, fits, tolerates] = this.#table[letter][sound];
    let cost = 0;
    for (const mark of marks)
      if (!fits.includes(mark)) cost += tolerates.includes(mark) ? TOLERATED : DISOBEYED;
    return cost;
  }
}

/** @type {(one: { cost: number }, other: { cost: number }) => number} */
export const byCost = (one, other) => one.cost - other.cost;

/**
 * Each distinct reading at its least cost, the cheapest first.
 * @param {Reading[]} readings
 * @param {number} most
 */
export function cheapest(readings, most) {
  /** @type {Map<string, Reading>} */
  const distinct = new Map();
  for (const reading of [...readings].sort(byCost)) {
    const key = reading.sounds.join();
    if (!distinct.has(key)) distinct.set(key, reading);
  }
  return [...distinct.values()].slice(0, most);
}
