/** lafz's public names. This file lies at the root of a built site, and finds the models from there. */

import { openEngine } from "./engine/engine.js";
import { findEntry, readIndex, siteFiles } from "./engine/files.js";
import { Predictor } from "./predictor.js";

export { attach } from "./widget/attach.js";

/**
 * @typedef {object} Whereabouts
 * @property {string | URL} [site] The site's address; by default, where this script lies.
 * @property {string} [model] The model's name; by default, the first.
 * @property {import("./engine/files.js").FetchFile} [fetchFile] Reads a file of `models/`, instead of `fetch`.
 */

const HERE = new URL("./", import.meta.url);

/**
 * Resolves once the model's core can answer. `predictor.complete` resolves once everything has arrived.
 * @param {Whereabouts & { aids?: boolean, storage?: boolean }} [options]
 *   `aids: false` gives the stored n-gram model alone. `storage: false` keeps personal words in memory only.
 */
export async function load({
  site = HERE,
  model,
  fetchFile = siteFiles(site),
  aids = true,
  storage = true,
} = {}) {
  const entry = await findEntry(fetchFile, "predictor", model);
  const engine =
    entry.engine === "pyodide"
      ? await (await import("./pyodide/engine.js")).openPyodideEngine(entry, fetchFile, site)
      : await openEngine(entry, fetchFile);
  const mixed =
    entry.neural && aids ? (await import("./neural/mix.js")).withNeural(engine, fetchFile) : engine;
  return new Predictor(mixed, { aids, storage, site });
}

/**
 * The site's word-prediction models, the default first.
 * @param {Whereabouts} [options]
 */
export async function listModels({ site = HERE, fetchFile = siteFiles(site) } = {}) {
  return (await readIndex(fetchFile)).filter((entry) => entry.kind === "predictor");
}

/**
 * The stored n-gram model with every shard loaded, for `getCandidates`.
 * @param {string | URL} [site]
 * @param {Omit<Whereabouts, "site">} [options]
 */
export async function loadModel(site = HERE, { model, fetchFile = siteFiles(site) } = {}) {
  const engine = await openEngine(await findEntry(fetchFile, "predictor", model), fetchFile, true);
  await engine.complete;
  return engine;
}

/**
 * The k best words to follow these, which are read as the start of a sentence.
 * @param {string[]} words
 * @param {import("./engine/engine.js").NgramEngine} model
 */
export function getCandidates(words, model, k = 5) {
  return model.answer(model.tokenizer.query(words.join(" ") + " "), k).map(({ word }) => word);
}

/**
 * The site's vocalizer, which restores the vowels of Persian. Resolves with all of it loaded.
 * @param {Omit<Whereabouts, "model">} [options]
 */
export async function loadVocalizer({ site = HERE, fetchFile = siteFiles(site) } = {}) {
  return (await import("./vocalizer/load.js")).openVocalizer(fetchFile);
}
