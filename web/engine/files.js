/** A site's `models/` folder: the index of its models, and their files, checked as they arrive. */

/**
 * @typedef {{ path: string, bytes?: number, integrity?: string }} File
 * @typedef {(file: File) => Promise<Uint8Array>} FetchFile
 * @typedef {import("../lafz.js").ModelEntry & Record<string, any>} Entry One model in the index.
 */

const FORMAT = 1;
const INDEX = "index.json";
const RETRY_MILLISECONDS = [200, 1000, 3000];
const LATER_MILLISECONDS = 30_000;
const SLICE_MILLISECONDS = 2;

/**
 * The site's folder, however its address was written.
 * @param {string | URL} site
 */
export function siteRoot(site) {
  const root = new URL(site, globalThis.location?.href);
  root.pathname = root.pathname.replace(/(\/index\.html|\/)?$/, "/");
  return root;
}

/**
 * @param {string | URL} site
 * @returns {FetchFile}
 */
export function siteFiles(site) {
  const root = siteRoot(site);
  return async ({ path, integrity }) => {
    const plain = new URL("models/" + path, root).href;
    // A preload cannot skip the cache, so the site's own pages add the index's version to its address.
    const preloads = Array.from(globalThis.document?.querySelectorAll("link") ?? [], (link) => link.href);
    const address = preloads.find((href) => href.startsWith(plain + "?")) ?? plain;
    for (let tries = 0; ; tries++) {
      try {
        // A cached index may name files that are gone, and a cached answer may be the wrong one.
        const cache = tries ? "reload" : path === INDEX ? "no-cache" : "default";
        const response = await fetch(address, { integrity, cache });
        if (!response.ok) throw new Error(`status ${response.status}`);
        if (path === INDEX) await response.clone().json(); // The one file without a checksum.
        return new Uint8Array(await response.arrayBuffer());
      } catch (cause) {
        if (tries === RETRY_MILLISECONDS.length) {
          throw new Error(`${address} is missing or damaged, or the network is down.`, { cause });
        }
        await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS[tries]));
      }
    }
  };
}

/**
 * @param {FetchFile} fetchFile
 * @returns {Promise<Entry[]>}
 */
export async function readIndex(fetchFile) {
  const index = await new Response(/** @type {BodyInit} */ (await fetchFile({ path: INDEX })))
    .json()
    .catch(() => null);
  if (index?.format > FORMAT) {
    throw new Error(
      `The site has model format ${index.format}, newer than the ${FORMAT} that this script reads.`,
    );
  }
  if (!Array.isArray(index?.models))
    throw new Error(`models/${INDEX} is damaged, or this is not a lafz site.`);
  return index.models;
}

/**
 * The named model of this kind, or else the first.
 * @param {FetchFile} fetchFile
 * @param {string} kind
 * @param {string} [name]
 */
export async function findEntry(fetchFile, kind, name) {
  const entries = (await readIndex(fetchFile)).filter((entry) => entry.kind === kind);
  const entry = name ? entries.find((candidate) => candidate.name === name) : entries[0];
  if (entry) return entry;
  if (!entries.length) throw new Error(`The site holds no ${kind}.`);
  throw new Error(
    `The site has no model named "${name}". It has: ${entries.map((other) => other.name).join(", ")}.`,
  );
}

/** @param {Uint8Array} bytes */
export async function gunzip(bytes) {
  const unzipped = new Response(/** @type {BodyInit} */ (bytes)).body?.pipeThrough(
    new DecompressionStream("gzip"),
  );
  return new Uint8Array(await new Response(unzipped).arrayBuffer());
}

/**
 * Go on trying in the background after a failure. Only in a page: a timer would keep Node from exiting.
 * @param {() => Promise<unknown>} load
 */
export function retryLater(load) {
  if (globalThis.document) setTimeout(() => load().catch(() => {}), LATER_MILLISECONDS);
}

let lastBreath = 0;

/** Await this between steps of long work, so that keystrokes get their turn. Timers would crawl in a hidden tab. */
export async function breathe() {
  if (performance.now() - lastBreath < SLICE_MILLISECONDS) return;
  const { port1, port2 } = new MessageChannel();
  await new Promise((resume) => {
    port1.onmessage = resume;
    port2.postMessage(null);
  });
  port1.close();
  lastBreath = performance.now();
}
