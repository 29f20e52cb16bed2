import assert from "node:assert/strict";
import { test } from "node:test";

import { filesOf } from "../../benchmarks/aids/typist.js";
import { seededRandom } from "../../benchmarks/aids/typos.js";
import { load } from "../../web/lafz.js";
import { ENGLISH_SITE, open, SHARDED_SITE } from "./support.js";

const inLetters = (number) =>
  Array.from(number.toString(26), (digit) => String.fromCharCode(97 + parseInt(digit, 26)))
    .reverse()
    .join("") + "q";

test("learned words and phrases are suggested in another text", async () => {
  const predictor = await open();
  assert.ok(!(await predictor.shown("I saw the ")).includes("lake"));
  for (let times = 0; times < 5; times++) await predictor.learn("I saw the lake with Zorblax.");
  assert.ok((await predictor.shown("I saw the ")).includes("lake"));
  assert.equal((await predictor.shown("We ride with Z"))[0], "Zorblax");
});

test("learning word by word gives what learning the whole text gives", async () => {
  const text = "Well, I met Zorblax at 10:30. He said “Welcome home”, and left.\nThe end";
  const [whole, stepwise] = [await open(), await open()];
  await whole.learn(text);
  for (const chunk of text.matchAll(/\s*\S+/g))
    await stepwise.learn(chunk[0], { after: text.slice(0, chunk.index) });
  assert.equal(await stepwise.personal.export(), await whole.personal.export());
});

test("the text before is context only, and none of its words is kept", async () => {
  const predictor = await open();
  await predictor.learn("lake", { after: "my secret Quillon " });
  assert.doesNotMatch(await predictor.personal.export(), /secret|Quillon/);
  assert.deepEqual(await predictor.listed(), ["lake"]);
});

test("what is learned before the aids have arrived is not lost", async () => {
  const predictor = await load({ fetchFile: filesOf(SHARDED_SITE) });
  predictor.learn("we met Zorblax");
  await predictor.complete;
  assert.equal((await predictor.suggest("and Zorb"))[0].word, "Zorblax");
});

test("teh typed once does not displace the", async () => {
  const predictor = await open();
  await predictor.learn("I saw teh cat");
  for (const text of ["I saw ", "I saw t", "I saw teh", "I saw teh cat. I saw ", "I saw teh cat. I saw t"]) {
    assert.equal((await predictor.shown(text))[0], "the", text);
  }
});

test("a sentence's first capital is not learned, and a name's is", async () => {
  const predictor = await open();
  await predictor.learn('Welcome home. Gadzooks, he said: "Blimey". I met Zorblax. Zorblax left.');
  for (const [typed, word] of [
    ["wel", "welcome"],
    ["gad", "gadzooks"],
    ["bli", "blimey"],
    ["zor", "Zorblax"],
    ["Gad", "Gadzooks"],
  ]) {
    assert.equal((await predictor.shown(`and ${typed}`))[0], word);
  }
});

test("no part of an address, a number or a code is learned", async () => {
  const predictor = await open();
  const secrets =
    "jane@example.com https://example.org/secret www.jane.se jane.doe.se @jane hunter2 P@ssword 4111-1111 ٠٣٠٠ ｐｉｎ１ my_key /home/jane";
  await predictor.learn(`write ${secrets} soon`);
  assert.deepEqual(await predictor.listed(), ["soon", "write"]);
  assert.doesNotMatch(await predictor.personal.export(), /jane|example|hunter|ssword|4111|pin|key/);
});

test("a forgotten word can be learned again, and a blocked one never shows", async () => {
  const predictor = await open();
  await predictor.learn("we met Zorblax today");
  await predictor.personal.forget("zorblax");
  assert.doesNotMatch(await predictor.personal.export(), /Zorblax/);
  await predictor.learn("we met Zorblax");
  assert.ok((await predictor.shown("we met Zo")).includes("Zorblax"));

  await Promise.all([predictor.personal.block("Zorblax"), predictor.personal.block("House")]);
  await predictor.learn("we met Zorblax in the house");
  for (const text of [
    "we met Zo",
    "met Zorblax, met Zo",
    "met Zorblax, met Zroblax",
    "in the ",
    "in the hou",
    "in the huose",
  ]) {
    assert.deepEqual(
      (await predictor.shown(text, { k: 50 })).filter((word) => /^(zorblax|house)$/i.test(word)),
      [],
      text,
    );
  }
  await predictor.personal.unblock("house");
  assert.deepEqual(await predictor.personal.blocked(), ["Zorblax"]);
  assert.equal((await predictor.shown("in the hou"))[0], "house");
});

test("blocking a word spares the one that differs by an apostrophe, and slots stay full", async () => {
  const predictor = await open();
  await predictor.personal.block("hell");
  assert.equal((await predictor.shown("but hell"))[0], "he'll");
  for (const word of await predictor.shown("the ", { k: 30 })) await predictor.personal.block(word);
  assert.equal((await predictor.shown("the ")).length, 5);
});

test("a word that the site hides is not learned, but the person's adding it wins", async () => {
  const predictor = await open();
  await predictor.learn("shit shit");
  assert.ok(!(await predictor.shown("I said shi")).includes("shit"));
  await predictor.personal.add("shit");
  assert.equal((await predictor.shown("I said shi"))[0], "shit");
});

test("an added word keeps its spelling", async () => {
  const predictor = await open();
  await predictor.personal.add(" McHorse ");
  await predictor.learn("I saw mchorse");
  assert.equal((await predictor.shown("I saw mc"))[0], "McHorse");
  assert.deepEqual((await predictor.personal.list())[0], { word: "McHorse", count: 1, added: true });
  for (const bad of ["", "two words", "42", "x".repeat(49), null])
    await assert.rejects(predictor.personal.add(bad), /word/);
});

test("nothing is learned during a pause, which outlasts a wipe", async () => {
  const predictor = await open();
  await predictor.learn("lake");
  await predictor.personal.setPaused(true);
  await predictor.learn("horse");
  assert.deepEqual(await predictor.listed(), ["lake"]);
  await predictor.personal.wipe();
  assert.deepEqual([await predictor.listed(), await predictor.personal.isPaused()], [[], true]);
});

test("an export carries everything to another model, and importing it twice changes nothing", async () => {
  const [from, to] = [await open(ENGLISH_SITE), await open(SHARDED_SITE)];
  await from.learn("we met Zorblax today. we met constructor, __proto__ and </script> there.");
  await Promise.all([from.personal.add("Quillon"), from.personal.block("cat")]);
  const exported = await from.personal.export();
  for (const text of [exported, `\ufeff${exported}\r\n`]) await to.personal.import(text);
  assert.equal(await to.personal.export(), exported);
  assert.equal((await to.shown("we met Z"))[0], "Zorblax");
});

test("a file that is foreign, newer or damaged is refused, and changes nothing", async () => {
  const predictor = await open();
  await predictor.learn("we met Zorblax today");
  const exported = await predictor.personal.export();
  await predictor.personal.wipe();
  await assert.rejects(predictor.personal.import("cat\ndog"), /not a list of words/);
  await assert.rejects(predictor.personal.import(exported.replace('"version":1', '"version":2')), /newer/);

  const random = seededRandom(11);
  const pieces = ["", "null", "-1", "1e99", "[]", "{}", '""', '"a b"', "\\t", "true", "0.5"];
  const parts = exported.split(/("[^"]*"|\d+|false)/);
  let refused = 0;
  for (let round = 0; round < 400; round++) {
    await predictor.personal
      .import(parts.with(random(parts.length), pieces[random(pieces.length)]).join(""))
      .catch(async (error) => {
        refused++;
        assert.match(error.message, /list/);
        assert.deepEqual(await predictor.listed(), []);
      });
    assert.ok((await predictor.suggest("we met ")).every(({ score }) => score > 0 && score <= 1));
    await predictor.personal.wipe();
  }
  assert.ok(refused > 300);
});

test("past its bounds the model drops rare old words, and keeps common, new and added ones", async () => {
  const predictor = await open();
  await predictor.personal.add("Quillon");
  await predictor.learn("a " + "Zorblax ".repeat(20));
  const words = Array.from({ length: 31_000 }, (_, number) => inLetters(number));
  await predictor.learn(words.join(" "));
  await predictor.learn(words.slice(5000).reverse().join(" "));
  const listed = await predictor.listed();
  assert.ok(listed.length > 20_000 && listed.length <= 30_000);
  assert.ok(JSON.parse(await predictor.personal.export()).runs.length <= 100_000);
  assert.deepEqual(
    ["Quillon", "Zorblax", words.at(-1), words[0]].map((word) => listed.includes(word)),
    [true, true, true, false],
  );
});
