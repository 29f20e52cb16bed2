/** A site's vocalizer, ready to use. Twin: lafz/vocalizer/model.py. */

import { findEntry, gunzip } from "../engine/files.js";
import { openCosts } from "./costs.js";
import { EzafeModel } from "./ezafe.js";
import { readEntries } from "./lexicon.js";
import { Variety } from "./variety.js";

/**
 * @import { FetchFile, File } from "../engine/files.js"
 * @import { Choose, Part } from "./variety.js"
 * @typedef {"marks" | "latin" | "tajik"} Output
 */

const VARIETY_OF = { marks: "iranian", latin: "iranian", tajik: "tajik" };
const LINE_OR_BREAKS = /[^\n\r]+|[\n\r]+/g;

/**
 * Resolves once every file has arrived.
 * @param {FetchFile} fetchFile
 */
export async function openVocalizer(fetchFile) {
  const entry = await findEntry(fetchFile, "vocalizer");
  const unzip = async (/** @type {File} */ file) => gunzip(await fetchFile(file));
  const text = async (/** @type {File} */ file) => new TextDecoder().decode(await unzip(file));
  const openModels = async (/** @type {string} */ name) => {
    const [entries, letters, words] = await Promise.all([
      text(entry[name].lexicon).then(readEntries),
      openCosts(entry[name].letters, fetchFile),
      openCosts(entry[name].words, fetchFile),
    ]);
    return { entries, letters, words };
  };
  const [rules, weights, iranianModels, tajikModels] = await Promise.all([
    text(entry.rules).then(JSON.parse),
    unzip(entry.ezafe),
    openModels("iranian"),
    openModels("tajik"),
  ]);
  const ezafe = new EzafeModel(rules.ezafe, weights);
  const iranian = new Variety(rules, "iranian", iranianModels, ezafe);
  return new Vocalizer({ iranian, tajik: new Variety(rules, "tajik", tajikModels, ezafe, iranian) });
}

export class Vocalizer {
  #varieties;

  /** @param {Record<string, Variety>} varieties */
  constructor(varieties) {
    this.#varieties = varieties;
  }

  /**
   * Persian with vowel marks, the Iranian reading in Latin, or Tajik in Cyrillic.
   * @param {string} text
   * @param {{ to?: Output }} [options]
   */
  vocalize(text, { to = "marks" } = {}) {
    return this.parts(text, { to })
      .map((part) => part.text)
      .join("");
  }

  /**
   * The same, cut into words, which know their place in the text, and what lies between them.
   * @param {string} text
   * @param {{ to?: Output, choose?: Choose }} [options] `choose` may fix a word to the `choice` of one of its `readings`.
   * @returns {Part[]}
   */
  parts(text, { to = "marks", choose } = {}) {
    const variety = this.#variety(to);
    if (typeof text !== "string")
      throw new TypeError(`The text to vocalize must be a string, not ${typeof text}.`);
    return [...text.matchAll(LINE_OR_BREAKS)].flatMap(({ 0: line, index: offset }) =>
      variety
        .parts(line, to === "marks", (start, end) => choose?.(offset + start, offset + end))
        .filter((part) => part.text || part.end)
        .map((part) =>
          part.end ? { ...part, start: offset + Number(part.start), end: offset + part.end } : part,
        ),
    );
  }

  /**
   * The ways to read one word of `parts`, the likeliest first.
   * @param {string} word
   * @param {{ to?: Output }} [options]
   */
  readings(word, { to = "marks" } = {}) {
    const variety = this.#variety(to);
    return variety.alternatives(word).map((choice) => ({
      text: variety.alone(word, choice, to === "marks"),
      spoken: variety.alone(word, choice, false),
      ezafe: choice.ezafe,
      choice,
    }));
  }

  /** @param {Output} to */
  #variety(to) {
    if (!Object.hasOwn(VARIETY_OF, to)) {
      throw new RangeError(`Unknown output "${to}". Choose from: ${Object.keys(VARIETY_OF).join(", ")}.`);
    }
    return this.#varieties[VARIETY_OF[to]];
  }
}
