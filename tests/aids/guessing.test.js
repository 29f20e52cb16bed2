import assert from "node:assert/strict";
import { test } from "node:test";

import { openEngineOf } from "../../benchmarks/aids/typist.js";
import { mistype, seededRandom } from "../../benchmarks/aids/typos.js";
import { Corrector } from "../../web/aids/corrections.js";
import { growTree, lettersOf } from "../../web/aids/letter-tree.js";
import { Slips } from "../../web/aids/slips.js";
import { ENGLISH_SITE, open, SHARDED_SITE, SINDHI_SITE } from "./support.js";

const english = await open();

test("a wrong, missing, extra or swapped letter is corrected, wherever it is", async () => {
  for (const typed of [
    "becayse",
    "becuse",
    "becausse",
    "becuase",
    "vecause",
    "ecause",
    "ebcause",
    "becausr",
    "xbecause",
  ]) {
    assert.equal((await english.shown(`the house, ${typed}`))[0], "because", typed);
  }
});

test("a word is completed through a slip, and a long one corrected through two", async () => {
  assert.equal((await english.shown("We recie"))[0], "receive");
  assert.equal((await english.shown("You are wlecomr"))[0], "welcome");
});

test("the context chooses among corrections", async () => {
  assert.equal((await english.shown("I ride the hose"))[0], "horse");
  assert.equal((await english.shown("I live in the hose"))[0], "house");
});

test("a rightly typed start comes before any correction", async () => {
  assert.equal((await english.shown("I live in the hor"))[0], "horse");
});

test("the writer's own words are corrected too", async () => {
  assert.equal((await english.shown("We met Zorblax. I saw Zrobla"))[0], "Zorblax");
  const predictor = await open();
  await predictor.personal.add("Quillon");
  assert.equal((await predictor.shown("I saw Wuillon"))[0], "Quillon");
});

test("a near key, a shared key and a like sound cost less than a far key", async () => {
  const odds = (slips, pair) => slips.wrong(...lettersOf(pair));
  const [latin, sindhi] = [
    new Slips(await openEngineOf(ENGLISH_SITE)),
    new Slips(await openEngineOf(SINDHI_SITE)),
  ];
  for (const pair of ["sd", "se", "sz"]) assert.ok(odds(latin, pair) > odds(latin, "sp"), pair);
  for (const pair of ["سث", "زض", "رڙ"]) assert.ok(odds(sindhi, pair) > odds(sindhi, "سچ"), pair);
});

test("Sindhi letters that sound alike are corrected", async () => {
  const sindhi = await open(SINDHI_SITE);
  assert.equal((await sindhi.shown("هو سبح"))[0], "صبح");
  assert.equal((await sindhi.shown("اها زرو"))[0], "ضرورت");
});

test("the tree finds the same corrections of one slip as trying every word", async () => {
  const engine = await openEngineOf(SHARDED_SITE);
  const { words, counts, hidden } = engine.vocabulary;
  const slips = new Slips(engine);
  const corrector = new Corrector(await growTree(engine), slips, counts);
  const known = words
    .map((word, id) => ({ id, word, letters: lettersOf(word) }))
    .filter(({ id }) => !hidden[id]);
  const random = seededRandom(7);
  let compared = 0;
  while (compared < 150) {
    const { word } = known[random(known.length)];
    const typed = mistype(word, engine.profile, random, true).slice(0, 5);
    const letters = lettersOf(typed);
    const expected = known.filter((other) => slips.between(letters, other.letters)).map(({ id }) => id);
    const found = corrector.search(letters, 0).map(({ id }) => id);
    if (typed.length < 3 || !expected.length) continue;
    assert.ok(
      found.every((id) => expected.includes(id)),
      typed,
    );
    assert.equal(found.length, Math.min(expected.length, 10), typed);
    compared++;
  }
});

test("a known stem takes the endings that other stems have", async () => {
  assert.equal((await english.shown("we are climbi"))[0], "climbing");
  assert.ok((await english.shown("they climbe")).includes("climbed"));
});

test("an unseen form comes after the known words, and keeps a typed capital", async () => {
  assert.deepEqual((await english.shown("she clim")).slice(0, 2), ["climbs", "climb"]);
  assert.equal((await english.shown("we are Climbi"))[0], "Climbing");
});

test("an unseen form never breaks a typed apostrophe", async () => {
  assert.deepEqual(
    (await english.shown("they climb'")).filter((word) => word.includes("'")),
    [],
  );
});

test("letters that resemble no word get no guesses", async () => {
  assert.deepEqual(await english.shown("I saw xqzjvq"), []);
});
