/* Small versioned records in the browser's storage, which may be full, or refused outright. */

const VERSION = 1;
/** All the sites of one origin share its storage, so names carry this site's folder. */
const PREFIX = `lafz:${location.pathname.replace(/index\.html$/, "")}:`;

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * @param {string} name
 * @param {Area} [area]
 * @returns {Record<string, any> | null} null when it is missing, unreadable or of another version
 */
export function readRecord(name, area = "localStorage") {
  const record = readAnyVersion(name, area);
  return record?.version === VERSION ? record : null;
}

/**
 * @param {string} name
 * @param {object | null} record  null removes it
 * @param {Area} [area]
 * @returns {boolean} whether it was stored. A later release's record is never replaced.
 */
export function writeRecord(name, record, area = "localStorage") {
  if (readAnyVersion(name, area)?.version > VERSION) return false;
  try {
    if (record) window[area].setItem(PREFIX + name, JSON.stringify({ ...record, version: VERSION }));
    else window[area].removeItem(PREFIX + name);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} start  what the names start with */
export function recordNames(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** @param {string} name @param {Area} area */
function readAnyVersion(name, area) {
  try {
    return JSON.parse(window[area].getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}
