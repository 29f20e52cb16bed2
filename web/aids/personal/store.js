/** Keeps a person's state in step with the journal, and so with their other tabs. */

import { breathe } from "../../engine/files.js";
import { openJournal } from "./journal.js";
import { mergeChanges, PersonalState } from "./state.js";

/**
 * @import { Engine } from "../../engine/engine.js"
 * @import { Journal } from "./journal.js"
 * @import { Change } from "./state.js"
 */

/** After this many small changes the journal is rewritten as the counts that they add up to. */
const MOST_SMALL_CHANGES = 1000;
const MOST_UNSAVED = 2000;
/** What these remove must leave the disk too. */
const ERASING = ["forget", "block", "restart"];

/**
 * @param {Pick<Engine, "spelling" | "tokenizer">} language
 * @param {string | undefined} name Of the database. Without one, or where storage is refused, memory alone is used.
 */
export async function openStore(language, name) {
  const store = new PersonalStore(language, name, name ? await openJournal(name) : undefined);
  await store.refresh();
  return store;
}

export class PersonalStore {
  #language;
  #name;
  #journal;
  /** @type {Change[]} In the state, and not yet in the journal. */
  #unsaved = [];
  #smallChanges = 0;
  #mustRewrite = false;
  /** @type {Promise<unknown>} */
  #lastJob = Promise.resolve();
  #jobs = 0;

  /**
   * @param {Pick<Engine, "spelling" | "tokenizer">} language
   * @param {string | undefined} name
   * @param {Journal | undefined} journal
   */
  constructor(language, name, journal) {
    this.#language = language;
    this.#name = name;
    this.#journal = journal;
    this.state = new PersonalState(language);
    if (journal) journal.onNews = () => this.refresh();
  }

  /**
   * Run a job once the earlier ones have ended, which may be at once. The state holds still while it runs.
   * @template Result
   * @param {(state: PersonalState) => Promise<Result>} job
   */
  inTurn(job) {
    const run = () => job(this.state).finally(() => this.#jobs--);
    const result = this.#jobs++ ? this.#lastJob.then(run, run) : run();
    this.#lastJob = result;
    return result;
  }

  /**
   * @param {(state: PersonalState) => Iterable<Change>} makeChanges
   * @returns {Promise<boolean>} False if storage failed. The changes then hold in memory, and are saved with the next.
   */
  change(makeChanges) {
    return this.inTurn(async (state) => {
      for (const change of makeChanges(state)) {
        state.apply(change);
        if (this.#journal) this.#unsaved.push(change);
        this.#mustRewrite ||= ERASING.includes(change.type);
        await breathe();
      }
      return this.#save();
    });
  }

  /** Take in what other tabs have changed. */
  refresh() {
    return this.change(() => []);
  }

  async #save() {
    const journal = this.#journal;
    if (!journal) return true;
    try {
      await this.#exchange(journal);
      if (this.#mustRewrite || this.#smallChanges > MOST_SMALL_CHANGES) await this.#rewrite(journal);
      this.#noteBlocked();
      return true;
    } catch {
      if (this.#unsaved.length > MOST_UNSAVED) [this.#unsaved, this.#mustRewrite] = [[], true];
      return false;
    }
  }

  /** @param {Journal} journal */
  async #exchange(journal) {
    // A wipe must get through even when the disk has no room for what came before it.
    const restart = this.#unsaved.findLastIndex(({ type }) => type === "restart");
    if (restart >= 0) {
      while ((await journal.replace(this.#unsaved.slice(restart))).length);
      this.#unsaved = [];
      return;
    }
    const news = await journal.exchange(this.#unsaved);
    const own = this.#unsaved.splice(0);
    await this.#takeIn(news, own);
  }

  /**
   * @param {Change[]} news
   * @param {Change[]} own This tab's changes, which follow the news in the journal and are already in the state.
   */
  async #takeIn(news, own) {
    // A journal that starts afresh is replayed aside, while suggestions go on from the old state.
    const restarts = news[0]?.type === "restart";
    const state = restarts ? new PersonalState(this.#language) : this.state;
    for (const change of restarts ? [...news, ...own] : news) {
      state.apply(change);
      await breathe();
    }
    this.state = state;
    if (restarts) this.#smallChanges = 0;
    this.#smallChanges += [...news, ...own].filter(({ type }) => type !== "merge").length;
    // Imports would otherwise pile up.
    this.#mustRewrite ||= own.some(({ type }) => type === "merge");
  }

  /** @param {Journal} journal */
  async #rewrite(journal) {
    for (;;) {
      const { paused, blocked } = this.state;
      const counts = mergeChanges(await this.state.rows());
      const news = await journal.replace([
        { type: "restart", paused, blocked: [...blocked.values()] },
        ...counts,
      ]);
      if (!news.length) break;
      await this.#takeIn(news, []);
    }
    [this.#smallChanges, this.#mustRewrite] = [0, false];
  }

  /** The predictor reads this note at once, to keep blocked words out of its answers until the aids have loaded. */
  #noteBlocked() {
    const name = /** @type {string} */ (this.#name);
    const note = [...this.state.blocked.values()].join(" ");
    if (!globalThis.localStorage || note === (localStorage.getItem(name) ?? "")) return;
    if (note) localStorage.setItem(name, note);
    else localStorage.removeItem(name);
  }
}
