const CAPITAL = /\p{Lu}/u;
/** Not simply a small letter: Georgian has capitals, but never starts a word with one. */
const STARTS_SMALL = /^\p{Changes_When_Titlecased}/u;

/**
 * A word's usual spelling, in the capitals and the apostrophe that the writer is using.
 * "the" is "The" after `Th` or at a sentence's start, and "THE" after `TH`.
 * @param {string} word
 * @param {string} typed  the part of the word that is already there
 * @param {boolean} atStart
 * @param {{ upper(text: string): string }} spelling
 */
export function matchCase(word, typed, atStart, spelling) {
  const styled = typed.includes("’") ? word.replaceAll("'", "’") : word;
  const capitals = typed.match(/\p{Lu}/gu) ?? [];
  if (capitals.length > 1 && !/\p{Ll}/u.test(typed)) return spelling.upper(styled);
  const wantsCapital = atStart || typed.search(CAPITAL) === 0;
  // A word with a capital of its own, such as iPhone, is already as it should be.
  if (!wantsCapital || !STARTS_SMALL.test(styled) || CAPITAL.test(styled)) return styled;
  const [first, ...rest] = styled;
  return spelling.upper(first) + rest.join("");
}
