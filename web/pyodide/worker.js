/** Runs Python off the page's thread. Each message names a step and its arguments, and gets one reply. */

const PACKAGES = "/packages";

/** @type {any} */
let pyodide;
/** Takes a request as JSON and answers in JSON. @type {(request: string) => string} */
let answer;

/** @type {Record<string, (...parameters: any[]) => unknown>} */
const steps = {
  /**
   * @param {string} runtime The address of Pyodide's folder.
   * @param {string} reader The address of the zip that holds `lafz.reader`.
   */
  async start(runtime, reader) {
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
      import(`${runtime}pyodide.js`),
      import(`${runtime}pyodide.asm.js`),
    ]);
    const [loaded, archive] = await Promise.all([
      // packageBaseUrl would otherwise default to a CDN.
      loadPyodide({ indexURL: runtime, packageBaseUrl: runtime, createPyodideModule, env: { PYTHONPATH: PACKAGES } }),
      fetch(reader).then((response) => response.arrayBuffer()),
    ]);
    pyodide = loaded;
    pyodide.FS.writeFile(PACKAGES, new Uint8Array(archive));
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

addEventListener("message", async ({ data: [step, ...parameters] }) => {
  try {
    postMessage({ result: await steps[step](...parameters) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
});
