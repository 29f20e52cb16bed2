/** @import { AttachOptions, Predictor } from "../lafz.js" */
import { editableField } from "./editable.js";
import { textField } from "./field.js";
import { showInPopup } from "./popup.js";
import { Suggester } from "./suggester.js";

/**
 * Give a textarea, an input or a contenteditable element suggestions that float beside its caret.
 * @param {HTMLElement} element
 * @param {Predictor} predictor
 * @param {AttachOptions} [options]
 * @returns {(() => void) & { detach(): void }} takes the suggestions away, and leaves the element as it was
 */
export function attach(element, predictor, { k = 5, container } = {}) {
  if (!element?.matches?.("textarea, input, [contenteditable]")) {
    throw new TypeError("lafz: attach needs a textarea, an input or a contenteditable element.");
  }
  if (!Number.isInteger(k) || k < 1 || k > 10) throw new RangeError(`lafz: k must be from 1 to 10, not ${k}.`);
  const controller = new AbortController();
  const { signal } = controller;
  const isText = element instanceof HTMLTextAreaElement || element instanceof HTMLInputElement;
  const suggester = new Suggester(isText ? textField(element) : editableField(element), signal);
  suggester.count = k;
  showInPopup(suggester, element, container, signal);
  suggester.use(predictor);
  const refresh = () => suggester.refreshQuietly();
  predictor.complete.then(refresh, refresh);
  const detach = () => controller.abort();
  return Object.assign(detach, { detach });
}
