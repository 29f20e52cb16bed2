/**
 * What the n-grams, the text so far and the network each add, on a site built with --neural.
 *
 *     node benchmarks/neural_gain.js SITE TEST.txt [WORDS]
 */

import { openEngine } from "../web/engine/engine.js";
import { findEntry } from "../web/engine/files.js";
import { withNeural } from "../web/neural/mix.js";
import { Predictor } from "../web/predictor.js";
import { figures, filesOf, readSample, type } from "./aids/typist.js";

const [site, path, words = 20_000] = process.argv.slice(2);
const lines = await readSample(path, Number(words));
const ngram = await openEngine(await findEntry(filesOf(site), "predictor"), filesOf(site));
const mixed = withNeural(ngram, filesOf(site));

console.log("| Model | top-5 | saved-5 |\n|---|---|---|");
for (const [name, engine, aids] of [
  ["The site's n-grams", ngram, false],
  ["N-grams and the text so far", ngram, true],
  ["N-grams and the network", mixed, false],
  ["All three", mixed, true],
]) {
  const predictor = new Predictor(engine, { aids, storage: false, site: "http://localhost/" });
  await predictor.complete;
  console.log(`| ${name} | ${Object.values(figures(await type(predictor, lines))).join(" | ")} |`);
}
