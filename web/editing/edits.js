/**
 * What a keyboard does to text, as pure functions from a text and its selection to an edit.
 *
 * @typedef {object} TextState
 * @property {string} text
 * @property {number} start  where the selection starts; the caret, when it equals `end`
 * @property {number} end
 *
 * @typedef {object} Edit  Replace `start`..`end` with `insert`, and leave the caret after it.
 * @property {number} start
 * @property {number} end
 * @property {string} insert
 */

/** Punctuation that follows a word with no space, and what goes on building it: a vowel mark or a ZWNJ. */
const CLINGS = /^(?:[\p{Terminal_Punctuation}\p{Pe}\p{M}…»]|\u200c)/u;
/** What a word may follow with no space. */
const OPENS = /[\s\p{Ps}\p{Pd}«‘'¿¡/@#]/u;
const QUOTES = /["“”„]/gu;
const QUOTATION_REACH = 1000;

/**
 * Put `word` in place of `span`, with one space after it unless punctuation already follows.
 * @param {string} text
 * @param {{ start: number, end: number }} span  the word being typed, or an empty span at the caret
 * @param {string} word
 * @param {number} [limit]  the most characters that the text may have
 * @returns {Edit | null} null when the word does not fit
 */
export function acceptWord(text, { start, end }, word, limit = Infinity) {
  const insert = (start === end && needsSpace(text, start) ? " " : "") + word;
  const room = limit - (text.length - (end - start) + insert.length);
  if (room < 0) return null;
  if (text[end] === " ") return { start, end: end + 1, insert: `${insert} ` };
  const bare = room === 0 || clings(text.slice(end, end + 2), text, start);
  return { start, end, insert: bare ? insert : `${insert} ` };
}

/**
 * Type `typed` straight after the space that came with an accepted word.
 * @param {TextState} state
 * @param {string} typed
 * @returns {Edit | null} null when it is ordinary typing
 */
export function typeAfterAccepting({ text, start }, typed) {
  if (typed === " ") return { start, end: start, insert: "" };
  if (!clings(typed, text, start)) return null;
  // In the middle of a line, the space still has to part this word from the next.
  const wordFollows = /\S/u.test(text.charAt(start));
  return { start: start - 1, end: start, insert: wordFollows ? `${typed} ` : typed };
}

/**
 * Delete the selection, or else what precedes the caret. A mark goes alone, so that a wrong vowel
 * can be mended without retyping its letter; an emoji goes whole, however many code points it has.
 * @param {TextState} state
 * @returns {Edit}
 */
export function backspace({ text, start, end }) {
  if (start !== end || start === 0) return { start, end, insert: "" };
  const last = lastGrapheme(text, start);
  const isEmoji = /[\p{Extended_Pictographic}\p{Regional_Indicator}\u{20e3}]/u.test(last);
  const removed = isEmoji ? last : [...last].slice(-1)[0];
  return { start: start - removed.length, end, insert: "" };
}

/** @param {TextState} one @param {TextState} other */
export function sameState(one, other) {
  return one.start === other.start && one.end === other.end && one.text === other.text;
}

/** @param {string} text @param {number} position */
function lastGrapheme(text, position) {
  // Flags pair up from the start of their run, so the cut must not fall inside one.
  let from = Math.max(0, position - 64);
  while (from > 0 && text.charCodeAt(from) >= 0xd800) from--;
  const graphemes = [...new Intl.Segmenter().segment(text.slice(from, position))];
  return graphemes[graphemes.length - 1].segment;
}

/** @param {string} text @param {number} position */
function needsSpace(text, position) {
  if (position === 0 || OPENS.test(text[position - 1])) return false;
  return !(text[position - 1].match(QUOTES) && inQuotation(text, position));
}

/** Whether `mark`, written after `position`, belongs against the word before it.
 * @param {string} mark @param {string} text @param {number} position */
function clings(mark, text, position) {
  return CLINGS.test(mark) || (mark.search(QUOTES) === 0 && inQuotation(text, position));
}

/** Languages disagree on which quotation mark opens (Sindhi opens with ”), so they are counted instead.
 * @param {string} text @param {number} position */
function inQuotation(text, position) {
  const recent = text.slice(Math.max(0, position - QUOTATION_REACH), position);
  const paragraph = recent.slice(recent.lastIndexOf("\n") + 1);
  return (paragraph.match(QUOTES) ?? []).length % 2 === 1;
}
