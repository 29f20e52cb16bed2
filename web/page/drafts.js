/*
 * A tab keeps its text in a draft record, and a new tab goes on with the latest one. When two tabs
 * part ways over one draft, one of them moves to a new record, so neither overwrites the other.
 */
import { readRecord, recordNames, writeRecord } from "./storage.js";

/** @typedef {{ name: string, text: string, caret: number, edited: number }} Draft */

const PAUSE_MS = 400;
const LONGEST_UNSAVED_MS = 3000;

export class Drafts {
  /** The draft as this tab last read or wrote it. */
  #draft = newDraft();
  #timer = 0;
  #saveBy = Infinity;
  #field;
  #onSaved;

  /**
   * @param {HTMLTextAreaElement} field
   * @param {(saved: boolean) => void} onSaved  told whether the text is safe, after each attempt to store it
   */
  constructor(field, onSaved) {
    this.#field = field;
    this.#onSaved = onSaved;
    const own = readRecord("tab", "sessionStorage")?.draft;
    const draft = own ? readDraft(own) : allDrafts()[0];
    // On a slow connection the person may have started typing before this script arrived.
    if (draft && !field.value) this.#load(draft);
    else this.save();
    for (const type of ["storage", "pagehide", "blur", "visibilitychange"])
      addEventListener(type, () => this.save());
    addEventListener("beforeunload", (event) => this.save() || event.preventDefault());
  }

  /** Save in the next pause, where it delays no key, or else before long. */
  changed() {
    const now = performance.now();
    this.#saveBy = Math.min(this.#saveBy, now + LONGEST_UNSAVED_MS);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), Math.min(PAUSE_MS, this.#saveBy - now));
  }

  /** @returns {boolean} whether the text is safe */
  save() {
    clearTimeout(this.#timer);
    this.#saveBy = Infinity;
    const { value: text, selectionStart: caret } = this.#field;
    const stored = readDraft(this.#draft.name)?.text ?? "";
    const unchanged = text === this.#draft.text;
    // Another tab that has only added to this text still holds all of it.
    let saved = unchanged && stored.includes(text);
    const caretMoved = stored === text && caret !== this.#draft.caret;
    if (!saved || caretMoved) {
      const { name } = stored === this.#draft.text ? this.#draft : newDraft();
      const draft = { name, text, caret, edited: unchanged ? this.#draft.edited : Date.now() };
      if (writeRecord(name, text ? draft : null)) {
        this.#own(draft);
        saved = true;
      }
    }
    this.#onSaved(saved || !text);
    return saved || !text;
  }

  /** The other drafts on this device, the latest first. */
  others() {
    return allDrafts().filter(({ name }) => name !== this.#draft.name);
  }

  /** Go on with another draft, unless that would lose this one.
   * @param {Draft} draft */
  open(draft) {
    if (this.save()) this.#load(draft);
  }

  /** @param {Draft} draft */
  #load(draft) {
    this.#field.value = draft.text;
    this.#field.setSelectionRange(draft.caret, draft.caret);
    this.#field.scrollTop = (this.#field.scrollHeight * draft.caret) / draft.text.length;
    this.#own(draft);
  }

  /** @param {Draft} draft */
  #own(draft) {
    this.#draft = draft;
    writeRecord("tab", { draft: draft.name }, "sessionStorage");
  }
}

function newDraft() {
  return { name: `draft:${Math.random().toString(36).slice(2)}`, text: "", caret: 0, edited: 0 };
}

/** @param {string} name @returns {Draft | null} */
function readDraft(name) {
  const record = readRecord(name);
  return typeof record?.text === "string"
    ? { name, text: record.text, caret: record.caret, edited: record.edited }
    : null;
}

function allDrafts() {
  const drafts = recordNames("draft:").flatMap((name) => readDraft(name) ?? []);
  return drafts.sort((one, other) => other.edited - one.edited);
}
