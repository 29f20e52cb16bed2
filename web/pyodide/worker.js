/** Runs Python off the page's thread. Each message names a step and its arguments, and gets one reply. */

/**
 * Paths from the site's root, and each file's checksum.
 * @typedef {{ runtime: string, stdlib: string, reader: string, checksums: Record<string, string> }} Parts
 */

const READER_PATH = "/reader.zip";

/** @type {any} */
let pyodide;
/** Takes a request as JSON and answers in JSON. @type {(request: string) => string} */
let answer;

/** @type {Record<string, (...parameters: any[]) => unknown>} */
const steps = {
  /**
   * @param {string} site
   * @param {Parts} parts
   */
  async start(site, { runtime, stdlib, reader, checksums }) {
    const folder = site + runtime;
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
      import(`${folder}pyodide.js`),
      import(`${folder}pyodide.asm.js`),
    ]);
    const failure = checkFetches(site, checksums);
    const loading = Promise.all([
      // packageBaseUrl would otherwise default to a CDN.
      loadPyodide({
        indexURL: folder,
        stdLibURL: site + stdlib,
        packageBaseUrl: folder,
        createPyodideModule,
      }),
      fetch(site + reader).then((response) => response.arrayBuffer()),
    ]);
    const [loaded, archive] = await Promise.race([loading, failure]);
    pyodide = loaded;
    pyodide.FS.writeFile(READER_PATH, new Uint8Array(archive));
    pyodide.pyimport("sys").path.insert(0, READER_PATH);
  },

  /**
   * @param {object} entry
   * @param {Record<string, Uint8Array>} files
   */
  open(entry, files) {
    answer = pyodide.pyimport("lafz.reader.bridge").open_model(JSON.stringify(entry), pyodide.toPy(files));
  },

  /** @param {unknown[]} request A method of Python's `Predictor`, and its arguments. */
  call(...request) {
    return JSON.parse(answer(JSON.stringify(request)));
  },
};

/**
 * Pyodide fetches its own files unchecked, and waits for ever after a bad one. So check them for it.
 * @param {string} site
 * @param {Parts["checksums"]} checksums
 * @returns {Promise<never>} Rejects once a file has failed twice.
 */
function checkFetches(site, checksums) {
  const plainFetch = fetch;
  return new Promise((_, fail) => {
    globalThis.fetch = async (address) => {
      const integrity = checksums[String(address).slice(site.length)];
      const again = () => plainFetch(address, { integrity, cache: "reload" });
      const response = plainFetch(address, { integrity }).catch(again);
      response.catch(() => fail(new Error(`${address} is missing or damaged, or the network is down.`)));
      return response;
    };
  });
}

addEventListener("message", async ({ data: [step, ...parameters] }) => {
  try {
    postMessage({ result: await steps[step](...parameters) });
  } catch (error) {
    postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
});
