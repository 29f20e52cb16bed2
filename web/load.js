/** Opens a predictor. The page imports this alone, so that its first load carries no other public name. */

import { openEngine } from "./engine/engine.js";
import { findEntry, siteFiles } from "./engine/files.js";
import { Predictor } from "./predictor.js";

/**
 * @typedef {object} Whereabouts
 * @property {string | URL} [site] The site's address; by default, where this script lies.
 * @property {string} [model] The model's name; by default, the first.
 * @property {import("./engine/files.js").FetchFile} [fetchFile] Reads a file of `models/`, instead of `fetch`.
 */

export const HERE = new URL("./", import.meta.url);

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
