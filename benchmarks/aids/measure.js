/**
 * What the typing aids give on a site, and what they cost.
 *
 *     node benchmarks/aids/measure.js SITE TEST.txt [text] [typos] [unseen] [passed] [learning] [speed]
 *
 * Without a choice it measures everything. `learning` types the whole text in its own order; the others, a sample.
 */

import { Guesser } from "../../web/aids/guesses.js";
import { load } from "../../web/lafz.js";
import { figures, filesOf, openEngineOf, percent, readSample, type, wordsOf } from "./typist.js";
import { correctedShare, mistype, seededRandom } from "./typos.js";

const SAMPLE_WORDS = 20_000;
const PERSONAL_WORDS = 20_000;
const [site, test, ...chosen] = process.argv.slice(2);
const sample = await readSample(test, SAMPLE_WORDS);

async function open(options) {
  const predictor = await load({ fetchFile: filesOf(site), ...options });
  await predictor.complete;
  return predictor;
}

/** Types the sample with some of the guesser's methods switched off. */
async function typeWithout(...methods) {
  const originals = methods.map((method) => [method, Guesser.prototype[method]]);
  for (const method of methods) Guesser.prototype[method] = () => {};
  const results = await type(await open(), sample);
  Object.assign(Guesser.prototype, Object.fromEntries(originals));
  return results;
}

/** The time of each `suggest` while the lines are typed letter by letter, every tenth word with a typo. */
async function times(predictor, lines, before = "") {
  const random = seededRandom(2);
  const milliseconds = [];
  for await (const next of wordsOf(lines)) {
    const word =
      next.word.length < 2 || random(10) ? next.word : mistype(next.word, predictor.profile, random, false);
    for (let letters = 0; letters <= word.length; letters++) {
      const text = before + next.before + word.slice(0, letters);
      text.charCodeAt(0); // Joins the pieces now, as a field's value is joined.
      const [used, started] = [process.cpuUsage(), performance.now()];
      await predictor.suggest(text);
      const [elapsed, { user, system }] = [performance.now() - started, process.cpuUsage(used)];
      // The clock also counts other programs' turns, and CPU time also counts Node's other threads.
      milliseconds.push(Math.min(elapsed, (user + system) / 1000));
    }
  }
  const sorted = Float64Array.from(milliseconds).sort();
  const at = (share) => sorted[Math.floor(share * sorted.length)].toFixed(3);
  return {
    mean: (sorted.reduce((sum, time) => sum + time) / sorted.length).toFixed(3),
    median: at(0.5),
    p99: at(0.99),
  };
}

/** A predictor that has learned the test text's end, and made-up words for the rest of 20,000. */
async function experienced() {
  const predictor = await open();
  const lines = await readSample(test, 5 * SAMPLE_WORDS);
  await predictor.learn(
    lines
      .slice(sample.length)
      .map(({ text }) => text)
      .join("\n"),
  );
  const random = seededRandom(3);
  const words = sample.flatMap((line) => line.words.map(({ word }) => word));
  const pick = () => words[random(words.length)];
  for (let missing; (missing = PERSONAL_WORDS - (await predictor.personal.list()).length) > 0;) {
    await predictor.learn(Array.from({ length: missing }, () => `${pick()} ${pick()}${pick()}`).join(" "));
  }
  return predictor;
}

const MEASURES = {
  text: async () => ({
    "stored model": figures(await type(await open({ aids: false }), sample)),
    "with the aids": figures(await type(await open(), sample)),
  }),
  typos: async () => ({
    "in the top three, close letters": await correctedShare(await open(), sample, false),
    "in the top three, any letter": await correctedShare(await open(), sample, true),
    "clean text without corrections": figures(await typeWithout("addCorrections", "addOwnCorrections")),
  }),
  async unseen() {
    const { vocabulary } = await openEngineOf(site);
    const completed = (results) => {
      const unknown = results.filter(({ word }) => !vocabulary.find(word));
      return `${percent(unknown.filter(({ word, letters }) => letters < word.length).length, unknown.length)}% of ${unknown.length}`;
    };
    return {
      "stored model": completed(await type(await open({ aids: false }), sample)),
      "with the text so far": completed(await typeWithout("addForms")),
      "with unseen forms too": completed(await type(await open(), sample)),
    };
  },
  passed: async () => figures(await type(await open(), sample, { passing: true })),
  async learning() {
    const lines = await readSample(test, Infinity, { shuffled: false });
    return {
      without: figures(await type(await open(), lines)),
      with: figures(await type(await open(), lines, { learning: true })),
    };
  },
  async speed() {
    const lines = sample.slice(0, sample.length / 4);
    const draft = sample
      .slice(lines.length)
      .map(({ text }) => text + "\n")
      .join("");
    const predictor = await experienced();
    return {
      "ms, no personal words": await times(await open(), lines),
      "ms, 20,000 personal words": await times(predictor, lines),
      "ms, the same after a long draft": await times(predictor, lines.slice(0, lines.length / 4), draft),
    };
  },
};

for (const name of chosen.length ? chosen : Object.keys(MEASURES)) console.log(name, await MEASURES[name]());
