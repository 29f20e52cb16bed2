const CONTEXT_LENGTH = 200;

/**
 * Follows the run of text that is being typed by hand, and reports each word of it once, when a space
 * finishes it. Words are reported with everything glued to them, so an address is never seen in pieces.
 */
export class TypedWords {
  /** Where the typed text that is not yet reported starts. */
  #from = 0;
  /** Where the last change left the caret. Typing anywhere else starts a new run. */
  #caret = -1;
  #report;

  /** @param {(words: string, after: string) => void} report */
  constructor(report) {
    this.#report = report;
  }

  /**
   * Text was typed, or a word accepted.
   * @param {string} text  the text as it is now
   * @param {number} caret
   * @param {number} previousCaret
   * @param {number} [wordStart]  where an accepted word starts: all of it counts as typed
   */
  typed(text, caret, previousCaret, wordStart = previousCaret) {
    if (previousCaret !== this.#caret) this.#from = previousCaret;
    this.#from = Math.min(this.#from, wordStart, caret);
    this.#caret = caret;
    let end = caret;
    while (end > this.#from && !/\s/u.test(text[end - 1])) end--;
    this.#reportUpTo(text, end);
  }

  /** @param {number} caret @param {number} previousCaret */
  deleted(caret, previousCaret) {
    this.#from = previousCaret === this.#caret ? Math.min(this.#from, caret) : caret;
    this.#caret = caret;
  }

  /** The text changed in some other way, such as by pasting or undoing. */
  interrupted() {
    this.#caret = -1;
  }

  /** The writer is done, so the last word needs no space after it.
   * @param {string} text @param {number} caret */
  finish(text, caret) {
    if (caret === this.#caret && !/\S/u.test(text.charAt(caret))) this.#reportUpTo(text, caret);
  }

  /** @param {string} text @param {number} end */
  #reportUpTo(text, end) {
    let start = this.#from;
    // A run that starts inside a word only finishes what was pasted, or was reported before.
    while (start > 0 && start < end && !/\s/u.test(text[start - 1])) start++;
    this.#from = end;
    const words = text.slice(start, end).trim();
    if (words) this.#report(words, text.slice(Math.max(0, start - CONTEXT_LENGTH), start));
  }
}
