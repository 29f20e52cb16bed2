/** The result, a paragraph for each line. An edit redoes only the lines that it touched. */

import { breathe } from "../../engine/files.js";
import { make } from "../../page/dom.js";

/**
 * @import { Candidate } from "../candidates.js"
 * @import { Output, Vocalizer } from "../load.js"
 * @typedef {Map<number, { end: number, choice: Candidate }>} Choices By where a word starts.
 * @typedef {object} Line
 * @property {string} source
 * @property {HTMLElement} element
 * @property {Output} [shownAs]
 * @property {Record<"iranian" | "tajik", Choices>} choices Marks and Latin show the same reading, so they share these.
 */

const LANGUAGE_OF = { marks: "fa", latin: "fa-Latn", tajik: "tg" };

export class Result {
  #element;
  #vocalizer;
  /** @type {Line[]} */
  #lines = [];
  /** @type {WeakMap<Element, Line>} */
  #lineOf = new WeakMap();
  /** @type {Output} */
  #to = "marks";
  #drawing = Promise.resolve();

  /**
   * @param {HTMLElement} element
   * @param {Vocalizer} vocalizer
   */
  constructor(element, vocalizer) {
    this.#element = element;
    this.#vocalizer = vocalizer;
  }

  /**
   * @param {string} text
   * @param {Output} to
   */
  show(text, to) {
    const sources = text ? text.split("\n") : [];
    const { before, after } = sharedEnds(
      this.#lines.map((line) => line.source),
      sources,
    );
    const removed = this.#lines.slice(before, this.#lines.length - after);
    const added = sources.slice(before, sources.length - after).map((source, index, all) => {
      // Where a line is split or two are joined, the first and the last still hold their old words.
      const ancestors = [index === 0 && removed[0], index === all.length - 1 && removed.at(-1)];
      return this.#newLine(
        source,
        ancestors.filter((line) => !!line),
      );
    });
    const kept = this.#lines.slice(this.#lines.length - after);
    for (const line of removed) line.element.remove();
    for (const line of added) this.#element.insertBefore(line.element, kept[0]?.element ?? null);
    this.#lines = [...this.#lines.slice(0, before), ...added, ...kept];
    this.#to = to;
    Object.assign(this.#element, { lang: LANGUAGE_OF[to], dir: to === "marks" ? "rtl" : "ltr" });
    this.#drawing = this.#drawStale(this.#lines);
  }

  async text() {
    await this.#drawing;
    return this.#lines.map((line) => line.element.textContent).join("\n");
  }

  /**
   * The readings of a shown word. `pick` makes one stay, and returns the word's new element.
   * @param {HTMLElement} word
   */
  readings(word) {
    const line = /** @type {Line} */ (this.#lineOf.get(/** @type {Element} */ (word.parentElement)));
    const [start, end] = [Number(word.dataset.start), Number(word.dataset.end)];
    const { choice: shown } = /** @type {{ choice: Candidate }} */ (
      this.#parts(line).find((part) => part.start === start)
    );
    return this.#vocalizer.readings(line.source.slice(start, end), { to: this.#to }).map((reading) => ({
      ...reading,
      isShown: reading.ezafe === shown.ezafe && reading.choice.sounds.join() === shown.sounds.join(),
      pick: () => {
        this.#choices(line).set(start, { end, choice: reading.choice });
        this.#draw(line);
        return /** @type {HTMLElement} */ (line.element.querySelector(`[data-start="${start}"]`));
      },
    }));
  }

  /**
   * @param {string} source
   * @param {Line[]} ancestors
   */
  #newLine(source, ancestors) {
    /** @type {Line} */
    const line = { source, element: make("p"), choices: { iranian: new Map(), tajik: new Map() } };
    for (const old of ancestors) {
      const { before, after } = sharedEnds(old.source, source);
      for (const variety of /** @type {const} */ (["iranian", "tajik"])) {
        for (const [start, { end, choice }] of old.choices[variety]) {
          const shift = end <= before ? 0 : source.length - old.source.length;
          if (end <= before || start >= old.source.length - after) {
            line.choices[variety].set(start + shift, { end: end + shift, choice });
          }
        }
      }
    }
    this.#lineOf.set(line.element, line);
    return line;
  }

  /**
   * A long paste is drawn in slices, and given up once there is newer text.
   * @param {Line[]} lines
   */
  async #drawStale(lines) {
    for (const line of lines.filter(({ shownAs }) => shownAs !== this.#to)) {
      if (lines !== this.#lines) return;
      this.#draw(line);
      await breathe();
    }
  }

  /** @param {Line} line */
  #draw(line) {
    const words = document.createDocumentFragment();
    for (const { text, start, end, choice } of this.#parts(line)) {
      const chosen = start !== undefined && this.#choices(line).get(start)?.choice === choice;
      const place = { "data-start": `${start}`, "data-end": `${end}`, class: chosen ? "chosen" : undefined };
      words.append(choice ? make("span", { role: "button", tabindex: "-1", ...place }, text) : text);
    }
    line.element.replaceChildren(words);
    line.shownAs = this.#to;
  }

  /** @param {Line} line */
  #parts(line) {
    const choices = this.#choices(line);
    // A word that has grown or shrunk since is another word.
    const choose = (/** @type {number} */ start, /** @type {number} */ end) =>
      choices.get(start)?.end === end ? choices.get(start)?.choice : undefined;
    return this.#vocalizer.parts(line.source, { to: this.#to, choose });
  }

  /** @param {Line} line */
  #choices(line) {
    return line.choices[this.#to === "tajik" ? "tajik" : "iranian"];
  }
}

/**
 * How many items two sequences share at their starts, and then at their ends.
 * @param {string | string[]} one
 * @param {string | string[]} other
 */
function sharedEnds(one, other) {
  const most = Math.min(one.length, other.length);
  let [before, after] = [0, 0];
  while (before < most && one[before] === other[before]) before++;
  while (before + after < most && one.at(-1 - after) === other.at(-1 - after)) after++;
  return { before, after };
}
