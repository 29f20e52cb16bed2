import assert from "node:assert/strict";
import { test } from "node:test";

import { filesOf, openEngineOf } from "../../benchmarks/aids/typist.js";
import { seededRandom } from "../../benchmarks/aids/typos.js";
import { load } from "../../web/lafz.js";
import { ENGLISH_SITE, open, SHARDED_SITE } from "./support.js";

const english = await open();

test("an unknown word from earlier in the text is completed, and only while it is in the text", async () => {
  assert.equal((await english.shown("We met Zorblax at noon. I saw Zo"))[0], "Zorblax");
  assert.ok(!(await english.shown("I saw Zo")).includes("Zorblax"));
  assert.deepEqual(await english.listed(), []);
});

test("a pair from earlier in the text raises its second word", async () => {
  assert.ok(!(await english.shown("We saw a purple ")).includes("teapot"));
  assert.ok((await english.shown("I have a purple teapot. We saw a purple ")).includes("teapot"));
});

test("a word in the text raises its other forms", async () => {
  const chance = async (text) => (await english.suggest(text)).find(({ word }) => word === "painted").score;
  assert.ok((await chance("She paints. So, they p")) > (await chance("She cooks. So, they p")));
});

test("only the last few thousand characters count", async () => {
  const filler = "I saw the cat. ";
  assert.ok((await english.shown(`We met Zorblax. ${filler.repeat(100)}I saw Zo`)).includes("Zorblax"));
  assert.ok(!(await english.shown(`We met Zorblax. ${filler.repeat(100_000)}I saw Zo`)).includes("Zorblax"));
});

test("an answer does not depend on what was asked before or meanwhile", async () => {
  const { words } = (await openEngineOf(SHARDED_SITE)).vocabulary;
  const random = seededRandom(3);
  const piece = () =>
    [words[2 + random(300)], words[2 + random(300)] + "x", "Qwop", "4.5", "\n", "o'"][random(12) % 6];
  const text = Array.from({ length: 1200 }, () => piece() + [" ", " ", ". ", ",", "  "][random(5)]).join("");
  const texts = Array.from({ length: Math.floor(text.length / 17) }, (_, index) => text.slice(0, index * 17));
  const [forwards, backwards] = [await open(SHARDED_SITE), await open(SHARDED_SITE)];
  const inOrder = [];
  for (const typed of texts) inOrder.push(await forwards.suggest(typed));
  const atOnce = await Promise.all(texts.toReversed().map((typed) => backwards.suggest(typed)));
  assert.deepEqual(atOnce.toReversed(), inOrder);
});

test("any text gets at most k distinct words, the best first, whose scores are probabilities", async () => {
  const random = seededRandom(5);
  const pieces = [
    "the",
    "T",
    "e",
    "walk",
    "s",
    " ",
    " ",
    "'",
    "’",
    ".",
    "\n",
    "\u200c",
    "َ",
    "𐐨",
    "\ud800",
    "ß",
    "İ",
    "7",
    "__proto__",
    "<s>",
  ];
  for (let round = 0; round < 1500; round++) {
    const text = Array.from({ length: random(14) }, () => pieces[random(pieces.length)]).join("");
    const k = 1 + random(12);
    const suggestions = await english.suggest(text, { k });
    const scores = suggestions.map(({ score }) => score);
    assert.ok(
      suggestions.length <= k && new Set(suggestions.map(({ word }) => word)).size === suggestions.length,
      text,
    );
    assert.ok(
      suggestions.every(({ word }) => english.tokenizer.isWord(word) && !/\s/.test(word)),
      text,
    );
    assert.ok(
      scores.every((score, rank) => score > 0 && score <= (scores[rank - 1] ?? 1)),
      text,
    );
  }
});

test("a capital inside a sentence speaks for a name, and one at its start does not", async () => {
  assert.equal((await english.shown("I saw a L"))[0], "London");
  assert.equal((await english.shown("I saw a l"))[0], "little");
  assert.notEqual((await english.shown("L"))[0], "London");
});

test("words that differ only in capitals or an apostrophe stay reachable", async () => {
  assert.ok((await english.shown("they like us")).includes("US"));
  assert.equal((await english.shown("they like U"))[0], "US");
  assert.equal((await english.shown("I think thats"))[0], "that's");
  assert.ok(!(await english.shown("it is hell, and he'")).includes("hell"));
});

test("a word that the site hides is not volunteered from the text, as a correction or as a stem", async () => {
  for (const text of ["I said shit and shit and sh", "I said shti", "I said shit", "I said shiti"]) {
    assert.deepEqual(
      (await english.shown(text, { k: 20 })).filter((word) => word.startsWith("shit")),
      [],
      text,
    );
  }
});

test("passed words give their slots to others, but the best keeps its own", async () => {
  const first = await english.shown("I saw the t", { k: 3 });
  const [best, ...others] = await english.shown("I saw the t", { k: 3, passed: first });
  assert.equal(best, first[0]);
  assert.deepEqual(
    others.map((word) => word.startsWith("t") && !first.includes(word)),
    [true, true],
  );
});

test("passed words come back when nothing else matches", async () => {
  const first = await english.shown("I jum");
  assert.deepEqual((await english.shown("I jum", { passed: first })).sort(), first.sort());
});

test("without the aids, the stored model answers alone", async () => {
  const plain = await open(ENGLISH_SITE, { aids: false });
  await plain.learn("Zorblax");
  assert.deepEqual(await plain.shown("We met Zorblax. I saw Zo"), []);
  await assert.rejects(plain.personal.list(), /loaded without/);
});

test("the aids work on the core when the rest of the model fails to arrive", async () => {
  const { core } = (await open(SHARDED_SITE)).entry;
  const fetchFile = (file) =>
    ["index.json", core.path].includes(file.path)
      ? filesOf(SHARDED_SITE)(file)
      : Promise.reject(new Error("offline"));
  const predictor = await load({ fetchFile });
  await assert.rejects(predictor.complete, /offline/);
  const { word } = (await predictor.suggest("", { k: 100 })).find((suggestion) => suggestion.word.length > 4);
  assert.ok(
    (await predictor.suggest(word.slice(0, 2) + "q" + word.slice(2))).some(
      (suggestion) => suggestion.word === word,
    ),
  );
  assert.equal((await predictor.suggest("we met Zorblax and Zorb"))[0].word, "Zorblax");
});
