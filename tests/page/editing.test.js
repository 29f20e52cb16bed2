import assert from "node:assert/strict";
import test from "node:test";

import { matchCase } from "../../web/editing/casing.js";
import { acceptWord, backspace, typeAfterAccepting } from "../../web/editing/edits.js";
import { TypedWords } from "../../web/editing/typed-words.js";

const spelling = { upper: (text) => text.toUpperCase() };

/** "a‸b" is a caret; "a[b]c" is a span. */
function stateOf(marked) {
  const start = marked.search(/[‸[]/);
  const end = marked.includes("]") ? marked.indexOf("]") - 1 : start;
  return { text: marked.replace(/[‸[\]]/g, ""), start, end };
}

function shown({ text }, edit) {
  return edit && text.slice(0, edit.start) + edit.insert + "‸" + text.slice(edit.end);
}

function randomFrom(seed) {
  return (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
}

test("an accepted word is spaced to suit what lies on either side", () => {
  for (const [before, after, limit] of [
    ["[wo]", "word ‸"],
    ["Hi.‸", "Hi. word ‸"],
    ["(‸)", "(word‸)"],
    ["a [wo], b", "a word‸, b"],
    ["a ‸b", "a word ‸b"],
    ['say "‸', 'say "word ‸'],
    ['say "a"‸', 'say "a" word ‸'],
    ['say "[wo]"', 'say "word‸"'],
    ["a [wo]", "a word‸", 6],
    ["a [wo]", null, 5],
  ]) {
    const state = stateOf(before);
    assert.equal(shown(state, acceptWord(state.text, state, "word", limit)), after);
  }
});

test("only what belongs against a word removes the space after it", () => {
  for (const [before, typed, after] of [
    ["a ‸", "؟", "a؟‸"],
    ["a ‸", "।", "a।‸"],
    ["a ‸b", ",", "a, ‸b"],
    ["کتاب ‸", "\u200c", "کتاب\u200c‸"],
    ["”هي ‸", "“", "”هي“‸"],
    ["هي ‸", "”", null],
    ["a ‸", "(", null],
    ["a ‸", "b", null],
  ]) {
    const state = stateOf(before);
    assert.equal(shown(state, typeAfterAccepting(state, typed)), after);
  }
});

test("a word keeps capitals of its own, and Georgian gets none", () => {
  assert.equal(matchCase("iPhone", "i", true, spelling), "iPhone");
  assert.equal(matchCase("London", "lo", false, spelling), "London");
  assert.equal(matchCase("it's", "I", false, spelling), "It's");
  assert.equal(matchCase("სახლი", "", true, spelling), "სახლი");
});

test("backspace takes random text apart in the very pieces that made it", () => {
  const pieces = [
    ["a"],
    [" "],
    ["😀"],
    ["👍🏽"],
    ["👩‍👩‍👧‍👦"],
    ["🇵🇰"],
    ["🇹🇯"],
    ["❤️"],
    ["1️⃣"],
    ["𑊰"],
    ["ء", "ِ"],
    ["क", "ि"],
  ];
  const pick = randomFrom(1);
  for (let round = 0; round < 100; round++) {
    const flags = Array(round % 3 === 0 ? 40 : 0).fill("🇵🇰");
    const typed = [...flags, ...Array.from({ length: round % 20 }, () => pick(pieces)).flat()];
    for (let text = typed.join(""); typed.length;) {
      const { start } = backspace({ text, start: text.length, end: text.length });
      assert.equal(text.slice(start), typed.pop());
      text = text.slice(0, start);
    }
  }
});

test("each typed word is reported once, whatever is pasted, deleted or retyped around it", () => {
  const pick = randomFrom(2);
  const [reported, expected] = [[], []];
  const words = new TypedWords((word) => reported.push(word));
  let text = "";
  const type = (letters) =>
    [...letters].forEach((letter) => words.typed((text += letter), text.length, text.length - 1));
  const erase = () => words.deleted((text = text.slice(0, -1)).length, text.length + 1);
  const paste = (pasted) => {
    text += pasted;
    words.interrupted();
  };
  const moves = [
    (word) => [type(`${word} `), expected.push(word)],
    (word) => [type(`${word}x`), erase(), type(" "), expected.push(word)],
    (word) => [type(`${word} `), erase(), type(" "), expected.push(word)],
    (word) => paste(`${word} `),
    (word) => [paste(word), type("s ")],
    (word) => [paste(`${word} `), erase(), type(" ")],
  ];
  for (let round = 0; round < 500; round++) pick(moves)(`w${round}`);
  assert.deepEqual(reported, expected);
});
