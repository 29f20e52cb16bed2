// Serves one build of the site from this device. A classic script: older Firefox runs no module workers.
//
// Every build shares one cache, where a file's key holds its checksum. So an update fetches only what
// changed, a broken one resumes, and no build can see another's files. A worker takes over only once it
// holds its whole build.

/* global BUILD */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
// All sites of an origin share its caches.
const CACHE = `lafz ${new URL(ROOT).pathname}`;
const PARALLEL_FETCHES = 4;
const HASHED_PATH = /^(models\/|pyodide-|[a-z-]+-[0-9a-f]{12}\.)/;

const versions = new Map(Object.entries(BUILD.files));
for (const page of BUILD.pages) versions.set(page, BUILD.id);
const onDemand = new Set(BUILD.onDemand);

worker.addEventListener("install", (event) => {
  event.waitUntil(storeMissing().then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(worker.clients.claim());
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(ROOT)) return;
  const path = pathOf(request);
  if (versions.has(path)) event.respondWith(currentFile(path, request));
  else if (HASHED_PATH.test(path)) event.respondWith(earlierFile(request));
});

worker.addEventListener("message", (event) => {
  const answer = event.data?.retire ? retire() : storedBuild(event.data?.build);
  event.waitUntil(answer.catch(() => null).then((value) => event.ports[0]?.postMessage(value)));
});

/** @param {Request} request */
function pathOf(request) {
  const path = request.url.slice(ROOT.length).replace(/[?#].*/, "") || "index.html";
  // Some hosts drop ".html" from the address.
  return BUILD.pages.includes(`${path}.html`) ? `${path}.html` : path;
}

/** @param {string} path */
function keyOf(path) {
  return `${ROOT}${path}?${encodeURIComponent(versions.get(path) ?? "")}`;
}

async function storeMissing() {
  const cache = await caches.open(CACHE);
  const stored = new Set((await cache.keys()).map((request) => request.url));
  const missing = [...versions.keys()].filter((path) => !onDemand.has(path) && !stored.has(keyOf(path)));
  const queue = missing.values();
  const drain = async () => {
    for (const path of queue) await cache.put(keyOf(path), await download(path));
  };
  await Promise.all(Array.from({ length: PARALLEL_FETCHES }, drain));
}

/**
 * The page has just fetched most files, so the browser's own cache is asked first, however stale.
 *
 * @param {string} path
 */
function download(path) {
  const fetchChecked = BUILD.pages.includes(path) ? fetchPage : fetchFile;
  return fetchChecked(path, "force-cache").catch(() => fetchChecked(path, "reload"));
}

/**
 * @param {string} path
 * @param {RequestCache} cache
 */
function fetchFile(path, cache) {
  return fetch(ROOT + path, { cache, integrity: versions.get(path) });
}

/**
 * Hosts add their own tags to HTML, so a page is known by its build's stamp instead of a checksum.
 *
 * @param {string} path
 * @param {RequestCache} cache
 */
async function fetchPage(path, cache) {
  const response = await fetch(path === "index.html" ? ROOT : ROOT + path, { cache });
  const html = await response.text();
  if (!response.ok || !html.includes(BUILD.id) || !html.includes("</html>")) {
    throw new Error(`The host did not send this build's ${path}.`);
  }
  // A copy, because browsers refuse to navigate to a response that was redirected.
  return new Response(html, { headers: response.headers });
}

/**
 * @param {string} path
 * @param {Request} request
 */
async function currentFile(path, request) {
  const cache = await caches.open(CACHE);
  const stored = await cache.match(keyOf(path), { ignoreVary: true });
  if (stored) return stored;
  try {
    const response = await download(path);
    await cache.put(keyOf(path), response.clone());
    return response;
  } catch {
    return fetch(request);
  }
}

/**
 * A tab that was open during an update still asks for the files of its own build.
 *
 * @param {Request} request
 */
async function earlierFile(request) {
  const stored = await caches.match(request, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  return stored ?? fetch(request);
}

/**
 * The build that is stored whole, after mending any gap that the browser has made.
 *
 * @param {string | undefined} pageBuild
 */
async function storedBuild(pageBuild) {
  await storeMissing();
  if (pageBuild === BUILD.id) await dropEarlierBuilds();
  return BUILD.id;
}

async function retire() {
  await caches.delete(CACHE);
  return worker.registration.unregister();
}

/** Only while the asking page is the sole one: another tab, or a newer worker, may need the other files. */
async function dropEarlierBuilds() {
  const cache = await caches.open(CACHE);
  const stored = await cache.keys();
  const { installing, waiting } = worker.registration;
  if (installing || waiting || (await worker.clients.matchAll()).length > 1) return;
  const current = new Set([...versions.keys()].map(keyOf));
  await Promise.all(stored.filter((key) => !current.has(key.url)).map((key) => cache.delete(key)));
}
