/**
 * Fit the weights of web/aids/mixing.js, and print them.
 *
 *     node benchmarks/aids/tune.js SITE DEV.txt [SITE DEV.txt]...
 *
 * Each text is typed twice, with learning and without. The weights then climb, one at a time, towards
 * the best rank for the word meant among the candidates of its first keystrokes.
 */

import { openAids } from "../../web/aids/aids.js";
import { mix, WEIGHTS } from "../../web/aids/mixing.js";
import { isSame, openEngineOf, readSample, SHOWN, wordsOf } from "./typist.js";

const WORDS = 40_000;
const EVERY = 10;
const KEYSTROKES = 3;
const STEPS = [1.6, 1.3];
/** A smaller gain is noise. */
const LEAST_GAIN = 0.000_02;

async function* keystrokes(site, path, learning) {
  const engine = await openEngineOf(site);
  const aids = await openAids(engine, undefined);
  await aids.complete;
  const lines = await readSample(path, WORDS, { shuffled: false });
  let seen = 0;
  for await (const { before, word } of wordsOf(
    lines,
    learning ? (text, { after }) => aids.learn(text, after) : undefined,
  )) {
    if (seen++ % EVERY) continue;
    for (let letters = 0; letters < Math.min(word.length, KEYSTROKES); letters++) {
      const { all } = await aids.gather(before + word.slice(0, letters), SHOWN);
      const meant = all.find((candidate) => isSame(engine.spelling, candidate.word, word));
      if (meant)
        yield { rivals: all.filter((other) => other !== meant && mix(other) > mix(meant) / 20), meant };
    }
  }
}

/** Near 1 for a first rank, and a half for the last one shown. A close rival counts in part, to make it smooth. */
function merit(examples) {
  let sum = 0;
  for (const { rivals, meant } of examples) {
    const score = mix(meant);
    const ahead = rivals.reduce((total, rival) => total + 1 / (1 + (score / mix(rival)) ** 4), 0);
    sum += 1 / (1 + (ahead / (SHOWN - 1)) ** 2);
  }
  return sum / examples.length;
}

function* adjustable(table) {
  for (const [name, value] of Object.entries(table)) {
    if (typeof value === "object") yield* adjustable(value);
    else yield [table, name];
  }
}

const examples = [];
for (let index = 2; index < process.argv.length; index += 2) {
  for (const learning of [false, true]) {
    for await (const example of keystrokes(process.argv[index], process.argv[index + 1], learning))
      examples.push(example);
  }
}
let best = merit(examples);
for (const step of STEPS) {
  for (const [table, name] of adjustable(WEIGHTS)) {
    const before = table[name];
    const isExponent = /power/i.test(name);
    const improves = (factor) => {
      table[name] = Number((before * factor ** (isExponent ? 0.3 : 1)).toPrecision(2));
      const reached = merit(examples);
      if (reached < best + LEAST_GAIN) return false;
      best = reached;
      return true;
    };
    if (!improves(step) && !improves(1 / step)) table[name] = before;
  }
  console.error(`merit ${best.toFixed(4)}`);
}
console.dir(WEIGHTS, { depth: null });
