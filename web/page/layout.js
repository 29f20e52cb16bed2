/**
 * A profile's `keyboard` table, as rows of keys.
 *
 * @import { Profile } from "../lafz.js"
 *
 * @typedef {"letters" | "shifted" | "marks"} Layer
 * @typedef {"shift" | "backspace" | "marks" | "letters" | "space" | "enter"} Command
 * @typedef {{ text: string, command?: Command, hint?: string, alternatives: string[] }} Key
 */

const US_KEYS = "`1234567890-=qwertyuiop[]\\asdfghjkl;'zxcvbnm,./";
const US_SHIFTED = '~!@#$%^&*()_+QWERTYUIOP{}|ASDFGHJKL:"ZXCVBNM<>?';
const MARKS = ["1 2 3 4 5 6 7 8 9 0", "@ # $ % & * - + ( )", "= / \" ' : ; ! ?"];
const ALPHABET_ROW = /.{1,11}/gu;

/** @param {string} row */
const keysOf = (row) => row.split(" ").filter(Boolean);

export class Layout {
  /** What each character of a US keyboard types, where the language maps it. @type {Map<string, string>} */
  #qwerty = new Map();
  #table;
  #rows;
  #alphabet;
  #shiftRows;

  /** @param {Profile} profile @param {(text: string) => string} upper */
  constructor({ keyboard, letters }, upper) {
    this.#table = keyboard;
    // A profile with letters but no layout gets them in their own order.
    this.#rows = keyboard.rows?.map(keysOf) ?? (letters.match(ALPHABET_ROW) ?? []).map((row) => [...row]);
    this.#alphabet = letters ? [...letters] : this.#rows.flat();
    this.#shiftRows = keyboard.shift_rows?.map(keysOf) ?? this.#rows.map((row) => row.map(upper));
    /** Whether Shift gives capitals, rather than more letters. */
    this.cased = !keyboard.shift_rows;
    this.upper = upper;
    keyboard.qwerty?.flatMap(keysOf).forEach((text, index) => this.#qwerty.set(US_KEYS[index], text));
    keyboard.shift_qwerty
      ?.flatMap(keysOf)
      .forEach((text, index) => this.#qwerty.set(US_SHIFTED[index], text));
    /** The other way round, for the keys that change. An unshifted key is preferred. */
    this.usKeys = new Map(
      [...this.#qwerty]
        .reverse()
        .filter(([key, text]) => key !== text)
        .map(([key, text]) => [text, key]),
    );
  }

  get isEmpty() {
    return this.#rows.length === 0;
  }

  /** What a physical key types once the keyboard is mapped.
   * @param {{ key: string, shiftKey: boolean }} event */
  mapped({ key, shiftKey }) {
    return key === " " && shiftKey ? this.#table.shift_space : this.#qwerty.get(key);
  }

  /** @param {Layer} layer @returns {Key[][]} */
  keys(layer) {
    const texts = layer === "marks" ? (this.#table.marks ?? MARKS).map(keysOf) : this.#rows;
    const rows = texts.map((row, y) => row.map((text, x) => this.#key(layer, text, this.#shiftRows[y]?.[x])));
    const last = rows[rows.length - 1];
    if (layer !== "marks") last.unshift(commandKey("shift"));
    last.push(commandKey("backspace"));
    const [left, right = []] = (this.#table.beside_space ?? [",", "."]).map((side) =>
      keysOf(side).map((text) => this.#key(layer, text, this.upper(text))),
    );
    const switcher = commandKey(layer === "marks" ? "letters" : "marks");
    return [...rows, [switcher, ...left, commandKey("space", " "), ...right, commandKey("enter", "\n")]];
  }

  /** What the key that leads to `layer` shows: its first three digits or letters.
   * @param {"marks" | "letters"} layer */
  sample(layer) {
    if (layer === "letters") return this.#alphabet.slice(0, 3).join("\u200c");
    return keysOf((this.#table.marks ?? MARKS)[0])
      .slice(0, 3)
      .join("");
  }

  /**
   * @param {Layer} layer
   * @param {string} text
   * @param {string} [shifted]
   * @returns {Key}
   */
  #key(layer, text, shifted = text) {
    const more = keysOf(this.#table.long_press?.[text] ?? "");
    if (layer === "shifted") return { text: shifted, alternatives: this.cased ? more.map(this.upper) : more };
    // A shifted letter is also a long press away, and is hinted at, so that nobody has to hunt for it.
    if (layer === "marks" || this.cased || shifted === text) return { text, alternatives: more };
    const alternatives = more.includes(shifted) ? more : [shifted, ...more];
    return { text, hint: alternatives[0], alternatives };
  }
}

/** @param {Command} command @returns {Key} */
function commandKey(command, text = "") {
  return { text, command, alternatives: [] };
}

/** How a key's text is drawn: a lone mark needs something to sit on, and a ZWNJ has no shape.
 * @param {string} text */
export function keyFace(text) {
  if (text === "\u200c") return "⟩|⟨";
  return /^\p{M}/u.test(text) ? (/^\p{scx=Arabic}/u.test(text) ? "ـ" : "◌") + text : text;
}
