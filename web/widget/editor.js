/**
 * @import { Edit, TextState } from "../editing/edits.js"
 * @import { Field } from "./field.js"
 */
import { backspace, sameState, typeAfterAccepting } from "../editing/edits.js";
import { TypedWords } from "../editing/typed-words.js";
import { applyEdit, endUndoStep } from "./field.js";
import { isComposing } from "./keys.js";

const TYPING = /^insert(Text|CompositionText|FromComposition|LineBreak|Paragraph)$/;

/** Edits a field as a keyboard does: it minds the space after an accepted word, undo, and what was typed by hand. */
export class Editor {
  /** Called after every change to the text, with whether it came from typing.
   * @type {(typed: boolean) => void} */
  onChange = () => {};
  /** @type {(words: string, after: string) => void} */
  onWords = () => {};
  composing = false;
  #field;
  #typedWords = new TypedWords((words, after) => this.onWords(words, after));
  #applying = false;
  /** @type {TextState | null} */
  #beforeInput = null;
  /** The state that an accepted word and its space left. @type {TextState | null} */
  #afterAccepting = null;
  /** Undo selects what an edit of ours replaced. By that selection: where the caret really was.
   * @type {Map<string, [number, number]>} */
  #selectionsBeforeEdits = new Map();

  /** @param {Field} field @param {AbortSignal} signal */
  constructor(field, signal) {
    this.#field = field;
    const { element } = field;
    element.addEventListener("beforeinput", (event) => this.#onBeforeInput(event), { signal });
    element.addEventListener("input", (event) => this.#onInput(/** @type {InputEvent} */ (event)), {
      signal,
    });
    element.addEventListener("compositionstart", () => (this.composing = true), { signal });
    element.addEventListener("compositionend", () => (this.composing = false), { signal });
    element.addEventListener("blur", () => this.#finishWord(/\p{P}/u), { signal });
    // In a chat box, Enter sends the message and never reaches the text.
    element.addEventListener(
      "keydown",
      (event) => {
        if (event.key === "Enter" && !isComposing(event) && !element.hasAttribute("aria-activedescendant")) {
          this.#finishWord(/\S/u);
        }
      },
      { signal, capture: true },
    );
  }

  /** Type as a key would.
   * @param {string} text */
  type(text) {
    const state = this.#field.read();
    if (!state) return;
    const edit = this.#spacingEdit(state, text) ?? { start: state.start, end: state.end, insert: text };
    const after = this.#apply(edit);
    this.#afterAccepting = null;
    if (after) this.#typedWords.typed(after.text, after.start, state.start, edit.start);
    this.onChange(true);
  }

  backspace() {
    const state = this.#field.read();
    if (!state) return;
    const edit = backspace(state);
    this.#apply(edit);
    this.#afterAccepting = null;
    this.#typedWords.deleted(edit.start, state.end);
    this.onChange(true);
  }

  /** @param {Edit} edit  puts a suggestion in */
  accept(edit) {
    const before = this.#field.read();
    const after = this.#replace(edit);
    if (before && after) this.#typedWords.typed(after.text, after.start, before.start, edit.start);
    this.#afterAccepting = edit.insert.endsWith(" ") ? after : null;
    this.onChange(false);
  }

  /** Empty the field, as one step that undo takes back. */
  clear() {
    this.#replace({ start: 0, end: this.#field.read()?.text.length ?? 0, insert: "" });
    this.#typedWords.interrupted();
    this.onChange(false);
  }

  /** @param {Edit} edit */
  #replace(edit) {
    // Leaving the field is the one way to make a phone's keyboard let go of the word that it is composing.
    if (this.composing) this.#field.element.blur();
    endUndoStep(this.#field);
    const after = this.#apply(edit);
    endUndoStep(this.#field);
    return after;
  }

  /** @param {Edit} edit */
  #apply(edit) {
    const before = this.#field.read();
    if (before && edit.start < edit.end) {
      this.#selectionsBeforeEdits.set(placeOf({ ...edit, text: before.text }), [before.start, before.end]);
    }
    this.#applying = true;
    applyEdit(this.#field, edit);
    this.#applying = false;
    return this.#field.read();
  }

  /** @param {TextState} state @param {string} typed */
  #spacingEdit(state, typed) {
    return this.#afterAccepting && sameState(state, this.#afterAccepting)
      ? typeAfterAccepting(state, typed)
      : null;
  }

  /** @param {InputEvent} event */
  #onBeforeInput(event) {
    if (this.#applying) return;
    const state = (this.#beforeInput = this.#field.read());
    const typed =
      event.inputType === "insertText" && event.cancelable && !event.defaultPrevented && event.data;
    if (state && typed && this.#spacingEdit(state, typed)) {
      event.preventDefault();
      this.type(typed);
    }
  }

  /** @param {InputEvent} event */
  #onInput({ inputType = "", data }) {
    if (this.#applying) return;
    const [before, after] = [this.#beforeInput, this.#field.read()];
    this.#beforeInput = this.#afterAccepting = null;
    // A phone's keyboard pastes by "typing" the whole clipboard at once.
    const typed = TYPING.test(inputType) && !/\S\s+\S/u.test(data ?? "");
    const deleted = inputType.startsWith("deleteContent") || inputType.startsWith("deleteWord");
    if (before && after && typed) this.#typedWords.typed(after.text, after.start, before.start);
    else if (before && after && deleted) this.#typedWords.deleted(after.start, before.end);
    else this.#typedWords.interrupted();
    // Left selected, what undo brought back would be wiped out by the next letter.
    const selection = inputType === "historyUndo" && after && this.#selectionsBeforeEdits.get(placeOf(after));
    if (selection) this.#field.select(...selection);
    this.onChange(typed || deleted);
  }

  /** @param {RegExp} ending  what the text before the caret must end in, to show that its last word is whole */
  #finishWord(ending) {
    const state = this.#field.read();
    if (state && ending.test(state.text.charAt(state.start - 1)))
      this.#typedWords.finish(state.text, state.start);
  }
}

/** @param {TextState} state */
function placeOf({ text, start, end }) {
  return `${start}-${end}/${text.length}`;
}
