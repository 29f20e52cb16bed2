/**
 * One way to read and edit a textarea, an input and a contenteditable element.
 *
 * @import { Edit, TextState } from "../editing/edits.js"
 *
 * @typedef {object} Field
 * @property {HTMLElement} element
 * @property {() => TextState | null} read  null while there is no caret to read
 * @property {(start: number, end: number) => void} select
 * @property {() => number} limit  the most characters that it takes
 */

const NOT_WORDS = new Set(["tel", "url", "email", "numeric", "decimal"]);
const SECRET_PURPOSE = /password|one-time-code|(^|\s)cc-/i;
const SECRET_NAME =
  /pass(word|wd|code|phrase)|card[\W_]?(num|no)|credit[\W_]?card|secret|(^|[^a-z])(cv[cv]2?|csc|t?otp|pin|pwd)([^a-z]|$)/i;

/** A "show password" button turns the field's type to text, and it must stay secret. */
const seenSecret = new WeakSet();

/** Whether the field holds a password, a card's details or a one-time code.
 * @param {HTMLElement} element */
export function isSecret(element) {
  /** @param {string[]} names */
  const attributes = (...names) => names.map((name) => element.getAttribute(name) ?? "").join(" ");
  if (SECRET_PURPOSE.test(attributes("type", "autocomplete")) || SECRET_NAME.test(attributes("name", "id"))) {
    seenSecret.add(element);
  }
  return seenSecret.has(element);
}

/**
 * @param {HTMLTextAreaElement | HTMLInputElement} element
 * @returns {Field}
 */
export function textField(element) {
  return {
    element,
    read() {
      const { selectionStart: start, selectionEnd: end } = element;
      const takesWords =
        !element.readOnly && !NOT_WORDS.has(element.type) && !NOT_WORDS.has(element.inputMode);
      return takesWords && start !== null && end !== null ? { text: element.value, start, end } : null;
    },
    select: (start, end) => element.setSelectionRange(start, end),
    limit: () => (element.maxLength < 0 ? Infinity : element.maxLength),
  };
}

/**
 * Make an edit as the person's own typing would: it can be undone, and it fires a real input event.
 * execCommand is deprecated, but nothing else edits a field and keeps its undo history.
 * @param {Field} field
 * @param {Edit} edit
 */
export function applyEdit(field, { start, end, insert }) {
  if (start === end && !insert) return;
  field.element.focus({ preventScroll: true });
  field.select(start, end);
  field.element.ownerDocument.execCommand(insert ? "insertText" : "delete", false, insert);
}

/** Browsers merge consecutive typing into one undo step until the selection moves.
 * @param {Field} field */
export function endUndoStep(field) {
  const state = field.read();
  if (!state?.start) return;
  field.select(state.start - 1, state.end);
  field.select(state.start, state.end);
}
