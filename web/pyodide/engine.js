/** The engine whose look-ups run in Python: `lafz.reader`, under Pyodide, in a worker. */

import { openEngine } from "../engine/engine.js";
import { siteRoot } from "../engine/files.js";

/** @import { Entry, FetchFile, File } from "../engine/files.js" */

/** More text than any query reads, so that a long draft is not copied to the worker on every key. */
const TAIL = 2000;

/**
 * Resolves once Python can answer, with the whole model.
 * @param {Entry} entry
 * @param {FetchFile} fetchFile
 * @param {string | URL} site
 * @returns {Promise<import("../engine/engine.js").Engine>}
 */
export async function openPyodideEngine(entry, fetchFile, site) {
  const { worker, ask } = startWorker();
  try {
    const starting = ask("start", new URL("./", siteRoot(site)).href, entry.pyodide);
    const [files] = await Promise.all([fetchModel(entry, fetchFile), starting]);
    // The typing aids read the vocabulary on this thread, so JavaScript decodes that too, but no shard.
    const words = await openEngine(entry, async ({ path }) => files[path], false);
    await Promise.all([words.complete, ask("open", entry, files)]);
    const { profile, tokenizer, spelling, vocabulary, blocked, complete } = words;
    return {
      ...{ entry, profile, tokenizer, spelling, vocabulary, blocked, complete },
      suggest: (text, k) => ask("call", "suggest", text.slice(-TAIL), k),
      scores: (text, ids) => ask("call", "scores", text.slice(-TAIL), Array.from(ids)),
      explain: (text) => ask("call", "explain", text.slice(-TAIL)),
    };
  } catch (error) {
    worker.terminate();
    throw error;
  }
}

/**
 * @param {Entry} entry
 * @param {FetchFile} fetchFile
 * @returns {Promise<Record<string, Uint8Array>>} Each file's bytes, by path.
 */
async function fetchModel(entry, fetchFile) {
  /** @type {File[]} */
  const files = [entry.core, entry.words, ...entry.shards].filter(Boolean);
  return Object.fromEntries(await Promise.all(files.map(async (file) => [file.path, await fetchFile(file)])));
}

function startWorker() {
  const script = new URL("./worker.js", import.meta.url);
  // A worker must come from the page's own origin, but may import from another.
  const relay = new Blob([`import ${JSON.stringify(script.href)};`], { type: "text/javascript" });
  const address = script.origin === location.origin ? script : URL.createObjectURL(relay);
  const worker = new Worker(address, { type: "module" });

  /** The worker answers in the order asked. @type {{ resolve: (value: any) => void, reject: (error: Error) => void }[]} */
  const waiting = [];
  worker.onmessage = ({ data }) => {
    const asker = waiting.shift();
    if ("error" in data) asker?.reject(new Error(data.error));
    else asker?.resolve(data.result);
  };
  worker.onerror = () => {
    for (const { reject } of waiting.splice(0)) reject(new Error(`${script} could not be run.`));
  };

  /** @type {(...request: unknown[]) => Promise<any>} */
  const ask = (...request) =>
    new Promise((resolve, reject) => {
      worker.postMessage(request);
      waiting.push({ resolve, reject });
    });
  return { worker, ask };
}
