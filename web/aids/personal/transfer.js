/** The file in which people carry their words to another device. */

import { LONGEST_WORD } from "../lexicon.js";

/**
 * @import { RunRow, WordRow } from "./state.js"
 * @typedef {{ clock: number, words: WordRow[], runs: RunRow[], blocked: string[] }} Contents
 */

const FORMAT = "lafz-words";
const VERSION = 1;
const MOST_CHARACTERS = 20_000_000;
const MOST_COUNT = 2 ** 40;

/** @param {Contents} contents */
export function writeTransfer(contents) {
  return JSON.stringify({ format: FORMAT, version: VERSION, ...contents });
}

/**
 * Checks all of it, so that a damaged file changes nothing.
 * @param {string} text
 * @returns {Contents}
 */
export function readTransfer(text) {
  if (typeof text !== "string") throw new TypeError("import takes the text of an exported file.");
  if (text.length > MOST_CHARACTERS)
    throw new Error("This file is too large to be a list of words from lafz.");
  const file = parse(text);
  if (file?.format !== FORMAT) throw new Error("This is not a list of words exported from lafz.");
  if (file.version > VERSION) {
    throw new Error(`This list has format ${file.version}, newer than the ${VERSION} that this site reads.`);
  }
  const { version, clock, words, runs, blocked } = file;
  /** @type {(row: unknown, isText: (text: unknown) => boolean) => boolean} */
  const isRow = (row, isText) =>
    Array.isArray(row) && isText(row[0]) && isCount(row[1]) && isCount(row[2]) && row[2] <= clock;
  const isSound =
    version === VERSION &&
    isCount(clock) &&
    isListOf(words, (row) => isRow(row, isToken) && typeof row[3] === "boolean") &&
    isListOf(runs, (row) => isRow(row, isRun)) &&
    isListOf(blocked, isToken);
  if (!isSound) throw new Error("This list of words is damaged, so nothing was imported.");
  return { clock, words, runs, blocked };
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text.trim()); // Trimming also drops a byte-order mark.
  } catch {
    return null;
  }
}

/**
 * @param {unknown} list
 * @param {(item: any) => boolean} isItem
 */
function isListOf(list, isItem) {
  return Array.isArray(list) && list.every(isItem);
}

/** @param {any} value */
function isCount(value) {
  return Number.isInteger(value) && value >= 0 && value <= MOST_COUNT;
}

/**
 * Only the placeholders hold a space.
 * @param {unknown} value
 */
function isToken(value) {
  return (
    typeof value === "string" && value.length <= LONGEST_WORD && /^(?:[^\s\p{Cc}]+|<[a-z ]+>)$/u.test(value)
  );
}

/** @param {unknown} value */
function isRun(value) {
  return typeof value === "string" && [2, 3].includes(value.split("\t").length);
}
