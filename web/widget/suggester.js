/**
 * @import { Edit, TextState } from "../editing/edits.js"
 * @import { Suggestion } from "../lafz.js"
 * @import { Field } from "./field.js"
 *
 * @typedef {Pick<import("../lafz.js").Predictor, "profile" | "tokenizer" | "spelling" | "suggest" | "learn">} Predictor
 *
 * @typedef {object} Offer  The suggestions on show, and what they were made for.
 * @property {TextState} state
 * @property {number} wordStart
 * @property {string} typed  the part of the word before the caret
 * @property {boolean} atStart  whether the word starts a sentence
 * @property {string[]} passed  words that were shown earlier for this word
 * @property {number} shownAt
 * @property {(Suggestion & { label: string, edit: Edit })[]} choices
 */
import { wordAtCaret } from "../editing/caret-word.js";
import { matchCase } from "../editing/casing.js";
import { acceptWord, sameState } from "../editing/edits.js";
import { Editor } from "./editor.js";
import { isSecret } from "./field.js";
import { commandFor, isComposing } from "./keys.js";
import { SuggestionList } from "./list.js";

/** Old suggestions stay up this long while an answer is awaited, so that the list does not flicker. */
const GRACE_MS = 100;
/** Words that were up for less than this, in a burst of typing, have not been seen. */
const GLANCE_MS = 150;

/** Keeps a list of suggestions in step with a field's caret. The page and the widget both use it. */
export class Suggester {
  count = 5;
  /** Called when the list changes. @type {(offer: Offer | null) => void} */
  onOffer = () => {};
  /** Called when the text changes. */
  onChange = () => {};
  /** Whether suggestions are wanted just now. */
  isWanted = () => true;
  /** @type {Predictor | null} */
  #predictor = null;
  /** @type {Offer | null} */
  #offer = null;
  /** The state last asked about. An answer for any other is late. @type {TextState | null} */
  #asked = null;
  /** Tab accepts only straight after typing, so a second Tab always leaves the field. */
  #justTyped = false;
  /** Escape keeps the list away until the text or the caret changes. */
  #dismissed = false;
  #grace = 0;
  #field;

  /** @param {Field} field @param {AbortSignal} signal  detaches */
  constructor(field, signal) {
    this.#field = field;
    this.list = new SuggestionList(field.element, signal);
    this.list.onChoose = (index) => this.#accept(index);
    this.editor = new Editor(field, signal);
    this.editor.onWords = (words, after) => {
      const predictor = isSecret(field.element) ? null : this.#predictor;
      // Learning can wait; the suggestions for this key cannot.
      setTimeout(() => predictor?.learn(words, { after }));
    };
    this.editor.onChange = (typed) => {
      this.#justTyped = typed;
      this.onChange();
      this.refresh();
    };
    const { element } = field;
    element.addEventListener("keydown", (event) => this.#onKey(event), { signal, capture: true });
    // For a field in a shadow tree, some browsers tell the document and others only that tree.
    for (const root of new Set([document, element.getRootNode()])) {
      root.addEventListener("selectionchange", () => this.#followCaret(), { signal });
    }
    element.addEventListener("blur", () => this.#leaveList(), { signal });
    signal.addEventListener("abort", () => this.use(null));
    isSecret(element);
  }

  /** @param {Predictor | null} predictor */
  use(predictor) {
    this.#predictor = predictor;
    this.#offer = null;
    if (predictor)
      this.list.setLanguage(predictor.profile, predictor.profile.interface.suggestions ?? "Suggestions");
    return this.refresh();
  }

  /** Ask for suggestions at the caret, and show them unless the text has moved on. */
  async refresh() {
    this.#dismissed = false;
    const predictor = this.#predictor;
    const state = (this.#asked =
      this.isWanted() && !isSecret(this.#field.element) ? this.#field.read() : null);
    if (!predictor || !state || state.start !== state.end) return this.#show(null);
    const before = state.text.slice(0, state.start);
    const { span, typed, atStart } = wordAtCaret(state, predictor.tokenizer);
    const passed = passedOver(this.#offer, span.start, typed);
    this.#grace ||= setTimeout(() => this.#show(null), GRACE_MS);
    const suggestions = await predictor.suggest(before, { k: this.count, passed });
    if (state !== this.#asked || this.#dismissed || !this.#isCurrent(state)) return;
    /** @type {Offer["choices"]} */
    const choices = [];
    for (const suggestion of suggestions) {
      const label = matchCase(suggestion.word, typed, atStart, predictor.spelling);
      const edit = acceptWord(state.text, span, label, this.#field.limit());
      if (edit && !choices.some((choice) => choice.label === label))
        choices.push({ ...suggestion, label, edit });
    }
    this.#show({ state, wordStart: span.start, typed, atStart, passed, choices, shownAt: performance.now() });
  }

  /** Ask again because the model or the layout has changed, unless the person is choosing or declining. */
  refreshQuietly() {
    if (this.list.active < 0 && !this.#dismissed) this.refresh();
  }

  /** @param {Offer | null} offer */
  #show(offer) {
    clearTimeout(this.#grace);
    this.#grace = 0;
    this.#offer = offer;
    this.list.show(offer?.choices.map(({ label }) => label) ?? []);
    offer?.choices.splice(this.list.length);
    this.list.markForTab(this.#tabAccepts());
    this.onOffer(offer);
  }

  #followCaret() {
    if (this.#asked ? this.#isCurrent(this.#asked) : !this.isWanted()) return;
    this.#justTyped = false;
    this.refresh();
  }

  /** @param {TextState} state */
  #isCurrent(state) {
    const now = this.#field.read();
    return now !== null && sameState(now, state);
  }

  /** @param {number} index */
  #accept(index) {
    const choice = this.#offer?.choices[index];
    if (!this.#offer || !choice) return;
    if (this.#isCurrent(this.#offer.state)) this.editor.accept(choice.edit);
    else this.#followCaret();
  }

  /** In a one-line field, and after punctuation, Tab means "next field". */
  #tabAccepts() {
    const offer = this.#offer;
    if (!offer || !this.#justTyped || this.#field.element.localName === "input") return false;
    return offer.typed !== "" || offer.state.text[offer.state.start - 1] === " ";
  }

  #leaveList() {
    this.#justTyped = false;
    this.list.highlight(-1);
    this.list.markForTab(false);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const state = this.#offer && this.#field.read();
    if (!state || isComposing(event) || this.editor.composing || event.defaultPrevented) return;
    const command = commandFor(event, {
      length: this.list.length,
      active: this.list.active,
      tabAccepts: this.#tabAccepts(),
      atEnd: state.text.trimEnd().length <= state.end,
      rightToLeft: this.list.element.dir === "rtl",
    });
    if (!command) return;
    event.preventDefault();
    // The page around must not also act on the key, as by sending a message on Enter.
    event.stopPropagation();
    if (command.accept !== undefined) this.#accept(command.accept);
    if (command.highlight !== undefined) this.list.highlight(command.highlight);
    if (command.dismiss) {
      this.#dismissed = true;
      this.#show(null);
    }
  }
}

/**
 * The words that the writer has seen and typed past. Deleting a letter or moving away brings them back.
 * @param {Offer | null} previous
 * @param {number} wordStart
 * @param {string} typed
 */
function passedOver(previous, wordStart, typed) {
  if (previous?.wordStart !== wordStart || !typed.startsWith(previous.typed)) return [];
  if (typed === previous.typed || performance.now() - previous.shownAt < GLANCE_MS) return previous.passed;
  return [...new Set([...previous.passed, ...previous.choices.map(({ word }) => word)])];
}
