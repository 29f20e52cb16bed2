/*
 * One script tag gives suggestions to every field with a `data-lafz` attribute, now or later.
 * It has no static import, so that it runs as a classic script as well as a module.
 */
{
  // A classic script from another origin cannot resolve a relative import.
  const address = /** @type {HTMLScriptElement | null} */ (document.currentScript)?.src;
  /** @type {Promise<typeof import("./lafz.js")>} */
  const library = address ? import(new URL("lafz.js", address).href) : import("./lafz.js");
  /** Fields that ask for the same model share it. @type {Map<string, Promise<import("./lafz.js").Predictor>>} */
  const predictors = new Map();
  /** Each field's way to detach. @type {Map<HTMLElement, Promise<(() => void) | void>>} */
  const fields = new Map();

  /** @param {HTMLElement} field */
  const connect = async (field) => {
    const { load, attach } = await library;
    const { lafz: model, lafzCount: count = 5, lafzRemember: remember = "false" } = field.dataset;
    // React writes a bare attribute as "true".
    const options = { model: model && model !== "true" ? model : undefined, storage: remember !== "false" };
    const key = JSON.stringify(options);
    const predictor = predictors.get(key) ?? load(options);
    predictors.set(key, predictor);
    predictor.catch(() => predictors.delete(key));
    return attach(field, await predictor, { k: Number(count) });
  };

  /** @param {HTMLElement} field */
  const disconnect = (field) => {
    fields.get(field)?.then((detach) => detach?.());
    fields.delete(field);
  };

  /** @param {MutationRecord[]} changes */
  const synchronize = (changes) => {
    for (const { type, target } of changes) {
      if (type === "attributes") disconnect(/** @type {HTMLElement} */ (target));
    }
    for (const field of fields.keys()) {
      if (!field.isConnected) disconnect(field);
    }
    for (const field of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-lafz]"))) {
      if (!fields.has(field)) fields.set(field, connect(field).catch(reportError));
    }
  };

  new MutationObserver(synchronize).observe(document, {
    subtree: true,
    childList: true,
    attributeFilter: ["data-lafz", "data-lafz-count", "data-lafz-remember"],
  });
  synchronize([]);
}
