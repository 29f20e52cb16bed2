/** A site under Node, a test text as words to type, and a typist who takes a word as soon as it shows. */

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { crc32 } from "node:zlib";

import { loadModel } from "../../web/lafz.js";

const WORD = /[۽۾]|\p{L}[\p{L}\p{M}]*(?:['’\u200c]\p{L}[\p{L}\p{M}]*)*/gu;
const OPTIONAL_MARKS = /[\u064b-\u065f]|\u0670|\u0640/g;
export const SHOWN = 5;

export function filesOf(site) {
  return ({ path }) => readFile(join(site, "models", path));
}

/** The stored model alone, with every shard. */
export function openEngineOf(site) {
  return loadModel(undefined, { fetchFile: filesOf(site) });
}

/** Lines in a fixed shuffled order, or as written; each with its words, until there are enough. */
export async function readSample(path, words, { shuffled = true } = {}) {
  const texts = (await readFile(path, "utf-8"))
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const sums = new Map(texts.map((text) => [text, crc32(text)]));
  if (shuffled) texts.sort((one, other) => sums.get(one) - sums.get(other));
  const lines = [];
  for (const text of texts) {
    const found = Array.from(text.matchAll(WORD), (match) => ({
      start: match.index,
      word: match[0].replace(OPTIONAL_MARKS, ""),
    }));
    lines.push({ text, words: found.filter(({ word }) => word).slice(0, words) });
    if ((words -= lines.at(-1).words.length) <= 0) break;
  }
  return lines;
}

/** Every word with the text before it. With `learn`, each chunk is handed over once the space after it is typed. */
export async function* wordsOf(lines, learn) {
  for (const { text, words } of lines) {
    let learned = 0;
    const learnUpTo = async (end) => {
      if (end > learned) await learn?.(text.slice(learned, end), { after: text.slice(0, learned) });
      learned = Math.max(learned, end);
    };
    for (const { start, word } of words) {
      await learnUpTo(text.lastIndexOf(" ", start) + 1);
      yield { before: text.slice(0, start), word };
    }
    await learnUpTo(text.length);
  }
}

/** Spellings are one word when they differ only in case, optional marks and variant letters. */
export function isSame(spelling, one, other) {
  const name = (word) =>
    word
      .split(/['’]/)
      .map((part) => spelling.fold(part))
      .join("'");
  return one === other || (spelling.fold(one) === spelling.fold(other) && name(one) === name(other));
}

/** For each word: its length, and how many letters were typed before it showed. */
export async function type(predictor, lines, { learning = false, passing = false } = {}) {
  const results = [];
  for await (const { before, word } of wordsOf(
    lines,
    learning ? predictor.learn.bind(predictor) : undefined,
  )) {
    const passed = [];
    let letters = 0;
    for (; letters < word.length; letters++) {
      const shown = await predictor.suggest(before + word.slice(0, letters), { k: SHOWN, passed });
      if (shown.some((suggestion) => isSame(predictor.spelling, suggestion.word, word))) break;
      if (passing) passed.push(...shown.map((suggestion) => suggestion.word));
    }
    results.push({ word, letters });
  }
  return results;
}

export function percent(part, whole) {
  return Number(((100 * part) / whole).toFixed(2));
}

/** A word costs its letters and a space, or else the letters typed and one tap. */
export function figures(results) {
  const sum = (value) => results.reduce((total, result) => total + value(result), 0);
  return {
    "top-5": percent(
      sum(({ letters }) => Number(letters === 0)),
      results.length,
    ),
    "saved-5": percent(
      sum(({ word, letters }) => word.length - letters),
      sum(({ word }) => word.length + 1),
    ),
  };
}
