/** Reads the JSON format. Twin: lafz/reader/readable.py. */

import { Row } from "./row.js";
import { FIRST_WORD_ID } from "./tokens.js";
import { idsToPlaces } from "./vocabulary.js";

/**
 * @typedef {object} Document
 * @property {any} header
 * @property {{ word: string, count: number, cost: number, hidden: boolean }[]} words
 * @property {{ history: string[], backoff: number, next: string[], costs: number[] }[]} rows
 */

/** @param {Uint8Array} bytes */
export async function openFile(bytes) {
  /** @type {Document} */
  const document = JSON.parse(new TextDecoder().decode(bytes));
  return {
    header: () => document.header,
    words: async () => readWords(document.words),
    rows: async (/** @type {import("./vocabulary.js").Vocabulary} */ vocabulary) =>
      readRows(document.rows, vocabulary),
  };
}

/** @param {Document["words"]} items */
function readWords(items) {
  const listed = items.slice(FIRST_WORD_ID);
  const counts = Uint32Array.from(listed, (item) => item.count);
  const places = idsToPlaces(counts);
  const byId = [...items.slice(0, FIRST_WORD_ID), ...Array.from(places, (place) => listed[place])];
  return {
    words: listed.map((item) => item.word),
    counts,
    places,
    hidden: Uint8Array.from(byId, (item) => Number(item.hidden)),
    costs: Uint32Array.from(byId, (item) => item.cost),
  };
}

/**
 * @param {Document["rows"]} items
 * @param {import("./vocabulary.js").Vocabulary} vocabulary
 */
function readRows(items, vocabulary) {
  const ids = new Map(vocabulary.words.map((word, id) => [word, id]));
  const idOf = (/** @type {string} */ word) => ids.get(word) ?? 0;
  const rows = new Map(
    items.map(({ history, backoff, next, costs }) => [
      history.map(idOf).join(),
      new Row(Uint32Array.from(next, idOf), Uint32Array.from(costs), backoff, vocabulary),
    ]),
  );
  return {
    rows: (/** @type {number[]} */ history) =>
      history.flatMap((_, index) => rows.get(history.slice(-1 - index).join()) ?? []),
  };
}
