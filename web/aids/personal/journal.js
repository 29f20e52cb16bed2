/**
 * A list of changes in IndexedDB, shared by every tab. A tab only adds to its end, in a transaction that also
 * reads what the others have added, so that none overwrites another.
 */

/** @import { Change } from "./state.js" */

/** A database of a later version refuses to open, and so is never overwritten. */
const VERSION = 1;
const STORE = "changes";

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {string} name
 * @returns {Promise<Journal | undefined>} Nothing where storage is refused.
 */
export async function openJournal(name) {
  try {
    const request = indexedDB.open(name, VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { autoIncrement: true });
    return new Journal(await answer(request));
  } catch {
    return undefined;
  }
}

export class Journal {
  /** Called when another tab has written. */
  onNews = () => {};
  #database;
  #channel;
  /** The number of the last change that this tab has read or written. */
  #seen = 0;

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = database;
    database.onversionchange = () => database.close();
    this.#channel = new BroadcastChannel(database.name);
    this.#channel.onmessage = () => this.onNews();
  }

  /**
   * Add these changes, and return those that other tabs added before them.
   * @param {Change[]} changes
   */
  exchange(changes) {
    return this.#transact(changes.length > 0, (store) => changes.forEach((change) => store.add(change)));
  }

  /**
   * Put these changes in place of all, unless another tab has added some that they would lose.
   * @param {Change[]} changes
   * @returns {Promise<Change[]>} The other tabs' changes: none, if it was done.
   */
  replace(changes) {
    return this.#transact(true, (store, news) => {
      if (news.length) return;
      store.clear();
      changes.forEach((change) => store.add(change));
    });
  }

  /**
   * @param {boolean} writes
   * @param {(store: IDBObjectStore, news: Change[]) => void} write
   * @returns {Promise<Change[]>}
   */
  async #transact(writes, write) {
    const transaction = this.#database.transaction(STORE, writes ? "readwrite" : "readonly");
    const ended = new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
    const store = transaction.objectStore(STORE);
    const news = await answer(store.getAll(IDBKeyRange.lowerBound(this.#seen, true)));
    try {
      write(store, news);
    } catch (error) {
      transaction.abort();
      throw error;
    }
    const newest = await answer(store.openKeyCursor(null, "prev"));
    if ((await ended).type === "abort") throw transaction.error;
    this.#seen = Number(newest?.key ?? 0);
    if (writes) this.#channel.postMessage(null);
    return news;
  }
}
