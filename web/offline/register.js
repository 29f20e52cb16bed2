// The page's side of offline use: start the service worker, and report what it has stored.

const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 300_000;
const PATIENCE_MS = 30_000;

/** @typedef {"offline-ready" | "updated"} OfflineState */

/**
 * Store the whole site on this device. Call it once the model has loaded, so that the two never compete.
 * Where no service worker can run (plain http, some private windows), nothing is reported.
 *
 * @param {(state: OfflineState) => void} report told "offline-ready" when this page's build is stored,
 *   and "updated" when another one is, which a reload will show
 */
export function keepOffline(report) {
  const build = document.querySelector('meta[name="lafz-build"]')?.getAttribute("content");
  const isSingleFile = !build;
  if (isSingleFile) report("offline-ready");
  else if ("serviceWorker" in navigator) keepTrying(build, report);
}

/**
 * Install or update the worker: now, after a failure, and whenever the person or the network comes back.
 *
 * @param {string} build
 * @param {(state: OfflineState) => void} report
 */
function keepTrying(build, report) {
  let delay = FIRST_RETRY_MS;
  let timer = 0;
  let isBusy = false;

  async function attempt() {
    if (isBusy) return;
    isBusy = true;
    clearTimeout(timer);
    try {
      // With no network, or a failing update, what is stored still counts.
      if ((await askWorker({ build })) === build) report("offline-ready");
      await install();
      const stored = await askWorker({ build });
      if (stored) report(stored === build ? "offline-ready" : "updated");
      delay = FIRST_RETRY_MS;
    } catch {
      if (await retireIfReplaced().catch(() => false)) return report("updated");
      timer = window.setTimeout(attempt, delay);
      delay = Math.min(2 * delay, LONGEST_RETRY_MS);
    }
    isBusy = false;
  }

  addEventListener("online", attempt);
  document.addEventListener("visibilitychange", () => document.hidden || attempt());
  navigator.serviceWorker.addEventListener("controllerchange", attempt);
  attempt();
}

async function install() {
  const registration = await navigator.serviceWorker.register("sw.js");
  if (!registration.installing) await registration.update();
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  if (worker) await activated(worker);
}

/**
 * @param {ServiceWorker} worker
 * @returns {Promise<void>}
 */
function activated(worker) {
  return new Promise((resolve, reject) => {
    const check = () => {
      if (worker.state === "activated") resolve();
      if (worker.state === "redundant") reject(new Error("The site could not be stored."));
    };
    worker.addEventListener("statechange", check);
    check();
  });
}

/**
 * A stored site would for ever hide another that has taken its address. One that is merely gone stays.
 * The worker lets HEAD requests through to the host.
 */
async function retireIfReplaced() {
  /** @param {string} address */
  const statusOf = async (address) => (await fetch(address, { method: "HEAD", cache: "no-store" })).status;
  const isReplaced = (await statusOf("sw.js")) === 404 && (await statusOf("./")) === 200;
  return isReplaced && askWorker({ retire: true });
}

/**
 * @param {{ build: string } | { retire: true }} request
 * @returns {Promise<string | boolean | null>} The answer of this site's worker, or null without one.
 */
async function askWorker(request) {
  const registration = await navigator.serviceWorker.getRegistration();
  // A site further up the same origin has a worker too.
  const worker = registration?.scope === new URL("./", location.href).href && registration.active;
  if (!worker) return null;
  return new Promise((resolve) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = (event) => resolve(event.data);
    // Another program's worker may have been at this address first, and will not answer.
    setTimeout(resolve, PATIENCE_MS, null);
    worker.postMessage(request, [channel.port2]);
  });
}
