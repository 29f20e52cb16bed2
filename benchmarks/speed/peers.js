/**
 * node peers.js TOKENS [PREDICTIONARY_MODULE] < QUERIES.json
 * Prints the milliseconds of each query: in Predictionary, or without it in a scan of one flat map of trigrams.
 */

import { readFileSync } from "node:fs";
import process from "node:process";
import { json } from "node:stream/consumers";

const [tokens, module] = process.argv.slice(2);
const lines = readFileSync(tokens, "utf8").split("\n");

async function predictionary() {
  const predictor = (await import(module)).default.instance();
  for (const line of lines) {
    line.split(" ").forEach((word, index, words) => predictor.learn(word, words[index - 1]));
  }
  return (text) => predictor.predict(text, { maxPredictions: 5 });
}

function flatMap() {
  const counts = Object.create(null);
  for (const words of lines.map((line) => line.split(" "))) {
    for (let end = 3; end <= words.length; end++) {
      const trigram = words.slice(end - 3, end).join(" ");
      counts[trigram] = (counts[trigram] ?? 0) + 1;
    }
  }
  return (text) => {
    const start = text.split(" ").slice(-3).join(" ");
    const found = Object.keys(counts).filter((trigram) => trigram.startsWith(start));
    return found.sort((one, other) => counts[other] - counts[one]).slice(0, 5);
  };
}

const answer = module ? await predictionary() : flatMap();
const times = (await json(process.stdin)).map((text) => {
  const began = performance.now();
  answer(text);
  return performance.now() - began;
});
console.log(JSON.stringify(times));
