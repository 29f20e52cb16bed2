/**
 * The words that may be volunteered, as a tree of their keys' letters. Nodes lie in the order of a walk from
 * the root, so a node's first child is the next node, and each child's subtree ends where its sibling starts:
 *
 *     "an", "and", "at"     node     0   1   2   3   4
 *                           letter       a   n   d   t
 *                           end      5   5   4   4   5
 */

import { breathe } from "../engine/files.js";
import { LONGEST_WORD } from "./lexicon.js";

/** @import { Engine } from "../engine/engine.js" */

export const ROOT = 0;
export const NO_NODE = -1;
const WORDS_A_SLICE = 500;

/** @param {string} key */
export function lettersOf(key) {
  const letters = [];
  for (const letter of key) letters.push(/** @type {number} */ (letter.codePointAt(0)));
  return letters;
}

/** @param {Pick<Engine, "vocabulary" | "spelling">} engine */
export async function growTree({ vocabulary, spelling }) {
  const { words, hidden, atPlace } = vocabulary;
  const ids = atPlace.filter((id) => !hidden[id] && words[id].length <= LONGEST_WORD);
  const tree = new LetterTree();
  const path = [ROOT];
  for (let start = 0; start < ids.length; start += WORDS_A_SLICE) {
    const slice = Array.from(ids.subarray(start, start + WORDS_A_SLICE));
    const keys = spelling.fold(slice.map((id) => words[id]).join("\n")).split("\n");
    slice.forEach((id, index) => tree.append(lettersOf(keys[index]), id, path));
    await breathe();
  }
  tree.resize(tree.size);
  return tree;
}

export class LetterTree {
  size = 1;
  /** A code point. */
  letter = new Uint32Array(1);
  end = Uint32Array.of(1);
  /** The id of the commonest word whose key ends here, or 0. */
  word = new Uint32Array(1);
  /** The id of the commonest word here or below. */
  best = new Uint32Array(1);

  /**
   * @param {number} node
   * @param {number} letter
   */
  child(node, letter) {
    for (let child = node + 1, end = this.end[node]; child < end; child = this.end[child]) {
      if (this.letter[child] === letter) return child;
    }
    return NO_NODE;
  }

  /**
   * The nodes along these letters, from the root, as far as some word goes.
   * @param {number[]} letters
   */
  path(letters) {
    const nodes = [ROOT];
    for (const letter of letters) {
      const node = this.child(nodes[nodes.length - 1], letter);
      if (node === NO_NODE) break;
      nodes.push(node);
    }
    return nodes;
  }

  /**
   * Add a word whose key does not sort before the last one's.
   * @param {number[]} letters
   * @param {number} id
   * @param {number[]} path The last key's nodes, which become this one's.
   */
  append(letters, id, path) {
    if (this.size + letters.length > this.end.length) this.resize(2 * (this.size + letters.length));
    let shared = 0;
    while (shared + 1 < path.length && this.letter[path[shared + 1]] === letters[shared]) shared++;
    path.length = shared + 1;
    for (let index = shared; index < letters.length; index++) {
      this.letter[this.size] = letters[index];
      path.push(this.size++);
    }
    for (const node of path) {
      this.end[node] = this.size;
      this.best[node] = Math.min(this.best[node] || id, id);
    }
    const last = path[letters.length];
    this.word[last] = Math.min(this.word[last] || id, id);
  }

  /** @param {number} room */
  resize(room) {
    for (const field of /** @type {const} */ (["letter", "end", "word", "best"])) {
      const values = new Uint32Array(room);
      values.set(this[field].subarray(0, this.size));
      this[field] = values;
    }
  }
}
