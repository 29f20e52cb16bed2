/** Text -> tokens. Twin: lafz/text/tokens.py. */

import { literal, normalise } from "./spelling.js";

/**
 * @typedef {object} Query What the text before the caret asks for.
 * @property {string[]} history The last finished tokens, from the sentence's BREAK if that is near.
 * @property {string} prefix The word being typed, or "" for the next word.
 * @property {boolean} atStart Whether that word is the first token of its sentence.
 */

// Each holds a space, so no text can spell one.
export const UNKNOWN = "<unknown word>";
export const BREAK = "<sentence break>";
export const NUMBER = "<a number>";
export const ADDRESS = "<an address>";
export const HANDLE = "<a handle>";

export const UNKNOWN_ID = 0;
export const BREAK_ID = 1;
export const FIRST_WORD_ID = 2;

const HISTORY_CHUNKS = 5;
const TAIL = 400;

const raw = String.raw;
const LETTER = raw`[\p{L}\p{Nl}\p{No}]`;
const ALPHANUMERIC = raw`\p{L}\p{N}_`;
const BLANK = raw`\x00-\x20\x7f-\xa0\u1680\u2000-\u200f\u2028-\u202f\u205f-\u206f\u3000`;
const CLOSERS = raw`"'”“‘»«)\]`;
const DOMAINS =
  "com|org|net|edu|gov|mil|info|biz|io|co|ly|tv|fm|app|dev|xyz|pk|uk|ir|tj|ru|de|fr|ca|au|nz|eu|tr|af";
const NAME = raw`[${ALPHANUMERIC}][${ALPHANUMERIC}\-]{0,62}`;
const ADDRESS_PATTERN = [
  raw`(?:[A-Za-z]{2,10}://|[Ww]{3}\.)[^${BLANK}]*[^${BLANK}.,;:!?،؟۔${CLOSERS}]`,
  raw`[${ALPHANUMERIC}][${ALPHANUMERIC}.+'%\-]{0,63}@${NAME}(?:\.${NAME}){0,8}`,
  raw`(?:[A-Za-z0-9][A-Za-z0-9\-]{0,62}\.){1,8}` +
    raw`(?:[a-z]{2,12}/|(?:${DOMAINS}|COM|ORG|NET)(?:\.[a-z]{2})?(?![A-Za-z0-9]))` +
    "(?:(?:(?<=/)|(?=[/?#]))[!-~]*[A-Za-z0-9/=])?",
].join("|");
const READY_TOKEN = /[!-\u{10ffff}]+|\n/gu;
const WORDLIKE = new RegExp(`^(?!<.*>$).*?${LETTER}`, "su");

// What each group of the token pattern stands for; the others stand for the text that they match.
const GROUPS = ["", ADDRESS, HANDLE, NUMBER, "", "", "...", "", BREAK, ""];
const WORD_GROUP = 5;
const END_GROUP = 7;

export class Tokenizer {
  #symbolWords;
  #pattern;
  #typedWord;
  /** @type {{ tail: string, query: Query } | undefined} Several layers ask about each keystroke. */
  #last;

  /**
   * @param {import("./spelling.js").Profile} profile
   * @param {boolean} [tokenized] A line is one sentence of ready tokens, taken exactly as they are.
   */
  constructor(profile, tokenized = false) {
    this.tokenized = tokenized;
    this.#symbolWords = profile.symbol_words;
    const joiner = `[${literal(profile.joiners)}]`;
    const ends = `[${literal(profile.sentence_ends)}]`;
    const symbol = `[${literal(profile.symbol_words)}]`;
    // In Indic scripts ZWJ shapes a conjunct; elsewhere it stands between the words of a compound.
    const inner = raw`\p{M}|(?<=[\u0900-\u0dff])\u200d`;
    const shortForms = [...profile.abbreviations.map(literal), raw`(?<!\p{Nd})[A-HJ-Za-zА-Ю]`].join("|");
    const alternatives = [
      `(${ADDRESS_PATTERN})`,
      raw`(@[${ALPHANUMERIC}]+(?:\.[${ALPHANUMERIC}]+)*)`,
      raw`(\p{Nd}+(?:[.,:/٫٬\-]\p{Nd}+)*)`,
      raw`(${shortForms})\.(?!\.)`,
      `(${symbol}|${LETTER}+(?:(?:${inner}|${joiner}(?=${LETTER}))${LETTER}*)*)(?:${joiner}$)?`,
      raw`(\.\.+)`,
      `(${ends})(?:${ends}|[${CLOSERS}])*`,
      raw`(\n)`,
      raw`([^${BLANK}\p{M}])`,
    ];
    this.#pattern = new RegExp(alternatives.join("|"), "gu");
    // The same words in text as it was typed, where ’ and soft hyphens have not been normalised away.
    const typedJoiner = profile.joiners.includes("'") ? `(?:${joiner}|’)` : joiner;
    const typedWord = raw`${LETTER}(?:${LETTER}|${inner}|\xad|${typedJoiner}(?=${LETTER}))*${typedJoiner}?`;
    this.#typedWord = new RegExp(tokenized ? raw`[!-\u{10ffff}]+` : `${symbol}|${typedWord}`, "gu");
  }

  /**
   * Words as they are written, punctuation, placeholders, and a BREAK after each sentence and line.
   * @param {string} text
   */
  tokens(text) {
    return this.#scan(text).tokens;
  }

  /**
   * Whether the token is something to suggest.
   * @param {string} token
   */
  isWord(token) {
    return WORDLIKE.test(token) || this.#symbolWords.includes(token);
  }

  /**
   * @param {string} text Only its end is read.
   * @returns {Query}
   */
  query(text) {
    const tail = tailOf(text);
    if (tail === this.#last?.tail) return this.#last.query;
    const { tokens, prefix } = this.#scan(tail);
    if (prefix) tokens.pop();
    const history = tokens.slice(Math.max(0, tokens.lastIndexOf(BREAK)));
    this.#last = { tail, query: { history, prefix, atStart: history.length === 1 && history[0] === BREAK } };
    return this.#last.query;
  }

  /**
   * The word that the caret is inside or at the end of; an empty range at the caret if there is none.
   * @param {string} text
   * @param {number} caret
   */
  wordAround(text, caret) {
    const from = Math.max(0, caret - TAIL);
    for (const match of text.slice(from, caret + TAIL).matchAll(this.#typedWord)) {
      const start = from + match.index;
      const end = start + match[0].length;
      if (start >= caret) break;
      // A closing quotation mark after the caret is not part of the word.
      if (end >= caret) return { start, end: end > caret && /['’]$/.test(match[0]) ? end - 1 : end };
    }
    return { start: caret, end: caret };
  }

  /**
   * The tokens, and the unfinished word at the end of the text.
   * @param {string} text
   */
  #scan(text) {
    if (this.tokenized) {
      const tokens = Array.from(text.match(READY_TOKEN) ?? [], (token) => (token === "\n" ? BREAK : token));
      return { tokens, prefix: text.charCodeAt(text.length - 1) > 32 ? tokens[tokens.length - 1] : "" };
    }
    text = normalise(text);
    const tokens = [];
    let prefix = "";
    for (let match; (match = this.#pattern.exec(text));) {
      let group = 1;
      while (match[group] === undefined) group++;
      tokens.push(GROUPS[group] || match[group]);
      if (group === END_GROUP) tokens.push(BREAK);
      if (group === WORD_GROUP && this.#pattern.lastIndex === text.length) prefix = match[0];
    }
    return { tokens, prefix };
  }
}

/**
 * The last few chunks between spaces, behind a line break if the text starts there.
 * @param {string} text
 */
function tailOf(text) {
  let start = text.length;
  let chunks = 0;
  for (let characters = 0; start > 0; characters++) {
    if (characters === TAIL) return text.slice(start);
    const code = text.charCodeAt(--start);
    if (code === 10) return text.slice(start);
    if (code === 32 && text.charCodeAt(start + 1) > 32 && ++chunks === HISTORY_CHUNKS)
      return text.slice(start);
    if (start > 0 && /** @type {number} */ (text.codePointAt(start - 1)) > 0xffff) start--;
  }
  return "\n" + text;
}
