/** Known words, and the words that stems and affixes make of them. Twin: lafz/vocalizer/lexicon.py. */

import { cheapest } from "./sounds.js";

/**
 * @import { Reading } from "./sounds.js"
 * @typedef {{ spelling: string, sounds: string[], cost: number }} Prefix
 * @typedef {Prefix & { after: string, link: string, restores: string }} Suffix
 */

/** A stored reading is one character for each letter's sound, then one for its cost, counted from here. */
const FIRST_CODE = 35;
const COST_STEP = 5;

const MOST_READINGS = 6;
const MOST_AFFIXES = 3;
const SHORTEST_STEM = 2;
const SHORTEST_COMPOUND_PART = 3;
const LONGEST_DERIVED = 24;

/**
 * A line of spellings, then a line of their readings. Each spelling starts with how much of the last it repeats.
 * @param {string} text
 */
export function readEntries(text) {
  const [spellings, readings] = text.split("\n").map((line) => line.split(" "));
  /** @type {Map<string, string>} */
  const entries = new Map();
  let spelling = "";
  spellings.forEach((stored, index) => {
    spelling = spelling.slice(0, stored.charCodeAt(0) - FIRST_CODE) + stored.slice(1);
    entries.set(spelling, readings[index]);
  });
  return entries;
}

/**
 * How a stem ends: in a consonant (C), a long vowel (V), the vowel ی (I), Tajik's -е (E) or a silent ه (H).
 * @param {string} spelling
 * @param {string[]} sounds
 */
export function ending(spelling, sounds) {
  const [letter, sound] = [spelling.slice(-1), sounds[sounds.length - 1]];
  if (letter === "ه" && !sound) return "H";
  if (letter === "ی" && ["i", "ī", "e"].includes(sound)) return sound === "e" ? "E" : "I";
  if (/[āuū]$/.test(sound) || (letter === "و" && (sound === "" || sound === "o"))) return "V";
  return sound !== "an" && /[^aeiīoē]$/.test(sound) ? "C" : "-";
}

export class Lexicon {
  #script;
  #table;
  #entries;
  #affixes;

  /**
   * @param {import("./script.js").Script} script
   * @param {import("./sounds.js").SoundTable} table
   * @param {Map<string, string>} entries
   * @param {{ prefixes: Prefix[], suffixes: Suffix[], joints: Suffix[] }} affixes
   */
  constructor(script, table, entries, affixes) {
    this.#script = script;
    this.#table = table;
    this.#entries = entries;
    this.#affixes = affixes;
  }

  /**
   * Under this very spelling, or else under the one that Tajik alone would suggest.
   * @param {string} spelling
   */
  listed(spelling) {
    const letters = this.#script.merge(spelling);
    const entry = this.#entries.get(spelling) ?? this.#entries.get(letters) ?? "";
    /** @type {Reading[]} */
    const readings = [];
    for (let start = 0; start < entry.length; start += letters.length + 1) {
      const code = (/** @type {number} */ index) => entry.charCodeAt(start + index) - FIRST_CODE;
      const sounds = Array.from(letters, (letter, index) => this.#table.options[letter][code(index)]);
      readings.push({ sounds, cost: code(letters.length) * COST_STEP });
    }
    return readings;
  }

  /**
   * @param {string} spelling
   * @returns {Reading[]}
   */
  derived(spelling, affixesLeft = MOST_AFFIXES) {
    if (!affixesLeft || spelling.length > LONGEST_DERIVED) return [];
    const readings = [
      ...this.#suffixed(spelling, affixesLeft - 1),
      ...this.#prefixed(spelling, affixesLeft - 1),
    ];
    return cheapest([...readings, ...this.#compounds(spelling)], MOST_READINGS);
  }

  /**
   * @param {string} spelling
   * @param {number} affixesLeft
   */
  #stems(spelling, affixesLeft) {
    if (spelling.length < SHORTEST_STEM) return [];
    const listed = this.listed(spelling);
    return listed.length ? listed : this.derived(spelling, affixesLeft);
  }

  /**
   * @param {string} spelling
   * @param {number} affixesLeft
   */
  *#prefixed(spelling, affixesLeft) {
    for (const prefix of this.#affixes.prefixes) {
      if (!spelling.startsWith(prefix.spelling)) continue;
      for (const { sounds, cost } of this.#stems(spelling.slice(prefix.spelling.length), affixesLeft)) {
        yield { sounds: [...prefix.sounds, ...sounds], cost: cost + prefix.cost };
      }
    }
  }

  /**
   * @param {string} spelling
   * @param {number} affixesLeft
   */
  *#suffixed(spelling, affixesLeft) {
    /** @type {Record<string, Reading[]>} */
    const stems = {};
    for (const suffix of this.#affixes.suffixes) {
      if (!spelling.endsWith(suffix.spelling)) continue;
      const stem = spelling.slice(0, -suffix.spelling.length) + suffix.restores;
      for (const { sounds, cost } of (stems[stem] ??= this.#stems(stem, affixesLeft))) {
        const joined = this.#withSuffix(stem, sounds, suffix);
        if (joined) yield { sounds: joined, cost: cost + suffix.cost };
      }
    }
  }

  /**
   * Null where the suffix cannot follow this stem.
   * @param {string} stem
   * @param {string[]} sounds
   * @param {Suffix} suffix
   */
  #withSuffix(stem, sounds, suffix) {
    const last = sounds[sounds.length - 1] + suffix.link;
    if (!suffix.after.includes(ending(stem, sounds))) return null;
    if (!this.#table.options[this.#script.merge(stem.slice(-1))].includes(last)) return null;
    return [...sounds.slice(0, -1), ...(suffix.restores ? [] : [last]), ...suffix.sounds];
  }

  /**
   * Two known words, side by side or with a joint between them, as in حجت‌الاسلام.
   * @param {string} spelling
   */
  *#compounds(spelling) {
    for (let cut = SHORTEST_COMPOUND_PART; cut <= spelling.length - SHORTEST_COMPOUND_PART; cut++) {
      const [left] = this.listed(spelling.slice(0, cut));
      for (const joint of left ? this.#affixes.joints : []) {
        if (!spelling.startsWith(joint.spelling, cut)) continue;
        const start = this.#withSuffix(spelling.slice(0, cut), left.sounds, joint);
        const [right] = this.listed(spelling.slice(cut + joint.spelling.length));
        if (!start || !right) continue;
        yield {
          sounds: [...start, ...right.sounds],
          cost: Math.floor((left.cost + right.cost) / 2) + joint.cost,
        };
      }
    }
  }
}
