/** Seeded typos: one wrong, missing, extra or swapped letter, anywhere in a word. */

import { percent, isSame, wordsOf } from "./typist.js";

const SHORTEST = 5;

export function seededRandom(seed) {
  return (below) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * below);
  };
}

/** The keys around a letter's, and the letters that sound like it. */
function closeLetters({ keyboard, sound_alike: soundAlike }, letter) {
  const close = soundAlike.filter((group) => group.includes(letter)).flatMap((group) => [...group]);
  for (const layer of [keyboard.rows ?? [], keyboard.shift_rows ?? []]) {
    const rows = layer.map((row) => row.split(" "));
    const row = rows.findIndex((keys) => keys.includes(letter));
    const column = rows[row]?.indexOf(letter);
    if (row >= 0)
      close.push(
        ...rows
          .slice(Math.max(0, row - 1), row + 2)
          .flatMap((keys) => keys.slice(Math.max(0, column - 1), column + 2)),
      );
  }
  return close.filter((other) => other !== letter && /^\p{L}$/u.test(other));
}

/** `anyLetter` draws the wrong or extra letter from the whole alphabet, so that the layout is no help. */
export function mistype(word, profile, random, anyLetter) {
  for (;;) {
    const at = random(word.length);
    const close = anyLetter ? [] : closeLetters(profile, word[at].toLowerCase());
    const pool = close.length ? close : [...profile.letters];
    const letter = pool[random(pool.length)];
    const [start, meant, rest] = [word.slice(0, at), word[at], word.slice(at + 1)];
    const slips = [letter + rest, rest, meant + letter + rest, rest.slice(0, 1) + meant + rest.slice(1)];
    const typed = start + slips[random(slips.length)];
    if (typed.toLowerCase() !== word.toLowerCase()) return typed;
  }
}

/** How often the word meant is in the top three. Unknown words count too. */
export async function correctedShare(predictor, lines, anyLetter) {
  const random = seededRandom(1);
  let [tried, corrected] = [0, 0];
  for await (const { before, word } of wordsOf(lines)) {
    if (word.length < SHORTEST) continue;
    const shown = await predictor.suggest(before + mistype(word, predictor.profile, random, anyLetter));
    tried++;
    corrected += Number(
      shown.slice(0, 3).some((suggestion) => isSame(predictor.spelling, suggestion.word, word)),
    );
  }
  return percent(corrected, tried);
}
