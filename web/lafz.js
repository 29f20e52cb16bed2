/** lafz's public names. This file lies at the root of a built site, and finds the models from there. */

import { openEngine } from "./engine/engine.js";
import { findEntry, readIndex, siteFiles } from "./engine/files.js";
import { HERE } from "./load.js";

export { load } from "./load.js";
export { attach } from "./widget/attach.js";

/** @import { Whereabouts } from "./load.js" */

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
