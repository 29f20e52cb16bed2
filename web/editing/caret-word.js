/**
 * @import { Tokenizer } from "../lafz.js"
 * @import { TextState } from "./edits.js"
 */

const OPENING_MARK = /[\p{Ps}\p{Pi}"'”¿¡]/u;

/**
 * The word that a suggestion would replace. At the start of a word, or between words, it is empty.
 * @param {TextState} state
 * @param {Tokenizer} tokenizer
 * @returns {{ span: { start: number, end: number }, typed: string, atStart: boolean }}
 *   `typed` is its part before the caret; `atStart` says whether it is its sentence's first word
 */
export function wordAtCaret({ text, start: caret }, tokenizer) {
  const { prefix, atStart } = tokenizer.query(text.slice(0, caret));
  const span = prefix ? tokenizer.wordAround(text, caret) : { start: caret, end: caret };
  // A quotation mark or a bracket may stand before a sentence's first word.
  let opening = span.start;
  while (OPENING_MARK.test(text.charAt(opening - 1))) opening--;
  const opensSentence = opening < span.start && tokenizer.query(text.slice(0, opening)).atStart;
  return { span, typed: text.slice(span.start, caret), atStart: atStart || opensSentence };
}
