/** Typed text -> what may be learned from it. */

import { ADDRESS, BREAK, HANDLE } from "../../engine/tokens.js";
import { LONGEST_WORD, opensSentence } from "../lexicon.js";

/**
 * @import { Tokenizer } from "../../engine/tokens.js"
 * @import { Lexicon } from "../lexicon.js"
 * @import { Change, PersonalState } from "./state.js"
 */

const GAP = "";
const TOKENS_A_CHANGE = 100;
const CONTEXT_CHARACTERS = 200;
const LONGEST_CHUNK = 200;
const CHUNK = /\n|\S+/g;
/** Digits, and what holds together addresses, paths and codes. No part of such a chunk is a word to learn. */
const PRIVATE = /[\p{N}@\\/_=]|[A-Za-z][.:#$%&*+!?][A-Za-z]/u;

/**
 * @param {string} text
 * @param {string} after The text before it, as context only.
 * @param {{ tokenizer: Tokenizer, lexicon: Lexicon, state: PersonalState }} reader
 * @returns {Generator<Change>}
 */
export function* lessons(text, after, { tokenizer, lexicon, state }) {
  const before = [BREAK, ...learnableTokens(after.slice(-CONTEXT_CHARACTERS), tokenizer)];
  // The context may have been pasted, or typed during a pause, so it brings no word of its own.
  let context = before
    .slice(-2)
    .map((token) => (!tokenizer.isWord(token) || state.find(token) ? token : GAP));
  let previous = before.at(-1);
  /** @type {string[]} */
  let tokens = [];
  for (const token of learnableTokens(text, tokenizer)) {
    const term = lexicon.term(token, previous !== GAP && opensSentence(previous));
    tokens.push(term.isWord && term.hidden && !state.find(token)?.added ? GAP : term.word);
    previous = token;
    if (tokens.length < TOKENS_A_CHANGE) continue;
    yield { type: "learn", context, tokens };
    [context, tokens] = [tokens.slice(-2), []];
  }
  if (tokens.some((token) => token !== GAP)) yield { type: "learn", context, tokens };
}

/**
 * @param {string} text
 * @param {Tokenizer} tokenizer
 */
function* learnableTokens(text, tokenizer) {
  for (const [chunk] of text.matchAll(CHUNK)) {
    const isPlain = chunk.length <= LONGEST_CHUNK && !PRIVATE.test(chunk.normalize("NFKC"));
    const tokens = isPlain ? tokenizer.tokens(chunk + " ") : [GAP];
    yield* tokens.some((token) => token === ADDRESS || token === HANDLE || token.length > LONGEST_WORD)
      ? [GAP]
      : tokens;
  }
}
