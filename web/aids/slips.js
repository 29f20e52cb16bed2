/** How likely each slip is, against typing the letter rightly, from the key layout and the letters that sound alike. */

import { lettersOf } from "./letter-tree.js";

/** @import { Engine } from "../engine/engine.js" */

export const ODDS = {
  swapped: 0.01,
  missing: 0.01,
  doubled: 0.006,
  /** A letter that sounds the same, or shares the key. */
  alike: 0.006,
  wrongNear: 0.004,
  extraNear: 0.002,
  wrongFar: 0.0004,
  extraFar: 0.0004,
};

/** @typedef {{ letter: number, row: number, x: number }} Key */

export class Slips {
  /** @type {Map<number, Map<number, number>>} For each typed letter, the odds of those that are not far from it. */
  #close = new Map();

  /** @param {Pick<Engine, "profile" | "spelling">} engine */
  constructor({ profile, spelling }) {
    /** @type {(text: string) => number[]} */
    const folded = (text) => lettersOf(spelling.fold(text));
    const { rows = [], shift_rows: shiftRows = [], long_press: longPress = {} } = profile.keyboard;
    const keys = [...keysOf(rows, folded), ...keysOf(shiftRows, folded)];
    for (const one of keys) {
      for (const other of keys) {
        const distance = Math.max(Math.abs(one.row - other.row), Math.abs(one.x - other.x));
        if (distance <= 1) this.#relate(one.letter, other.letter, distance ? ODDS.wrongNear : ODDS.alike);
      }
    }
    const sharingAKey = Object.entries(longPress).map(([key, others]) => key + others.replaceAll(" ", ""));
    for (const group of [...profile.sound_alike, ...sharingAKey].map(folded)) {
      for (const one of group) for (const other of group) this.#relate(one, other, ODDS.alike);
    }
  }

  /**
   * @param {number} typed
   * @param {number} meant
   */
  wrong(typed, meant) {
    return this.#close.get(typed)?.get(meant) ?? ODDS.wrongFar;
  }

  /**
   * @param {number[]} typed
   * @param {number} index
   */
  extra(typed, index) {
    const [before, letter, after] = [typed[index - 1], typed[index], typed[index + 1]];
    if (letter === before) return ODDS.doubled;
    const close = this.#close.get(letter);
    return close?.has(before) || close?.has(after) ? ODDS.extraNear : ODDS.extraFar;
  }

  /**
   * The odds of typing these letters for the start of a word, by one slip; 0 if it takes none, or more.
   * @param {number[]} typed
   * @param {number[]} meant
   */
  between(typed, meant) {
    const at = typed.findIndex((letter, index) => letter !== meant[index]);
    /** @type {(from: number, shift: number) => boolean} */
    const restMatches = (from, shift) =>
      typed.every((letter, index) => index < from || letter === meant[index + shift]);
    if (at < 0) return 0;
    if (typed[at] === meant[at + 1] && typed[at + 1] === meant[at] && restMatches(at + 2, 0))
      return ODDS.swapped;
    if (restMatches(at, 1)) return ODDS.missing;
    const wrong = at < meant.length && restMatches(at + 1, 0) ? this.wrong(typed[at], meant[at]) : 0;
    return Math.max(wrong, restMatches(at + 1, -1) ? this.extra(typed, at) : 0);
  }

  /**
   * @param {number} typed
   * @param {number} meant
   * @param {number} odds
   */
  #relate(typed, meant, odds) {
    const close = this.#close.get(typed) ?? new Map();
    this.#close.set(typed, close.set(meant, Math.max(odds, close.get(meant) ?? 0)));
  }
}

/**
 * Where each letter lies, in key widths, with the rows centred.
 * @param {string[]} rows
 * @param {(text: string) => number[]} folded
 * @returns {Key[]}
 */
function keysOf(rows, folded) {
  return rows.flatMap((text, row) => {
    const keys = text.split(" ").map(folded);
    const placed = keys.map(([letter], column) => ({ letter, row, x: column - keys.length / 2 }));
    return placed.filter((_, column) => keys[column].length === 1);
  });
}
