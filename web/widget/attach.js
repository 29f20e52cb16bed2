/** @import { AttachOptions, Detach, Suggesting } from "../lafz.js" */

/**
 * Give a textarea, an input or a contenteditable element suggestions that float beside its caret.
 * @param {HTMLElement} element
 * @param {Suggesting} predictor
 * @param {AttachOptions} [options]
 * @returns {Detach} takes the suggestions away, and leaves the element as it was
 */
export function attach(element, predictor, { k = 5, container } = {}) {
  if (!element?.matches?.("textarea, input, [contenteditable]")) {
    throw new TypeError("lafz: attach needs a textarea, an input or a contenteditable element.");
  }
  if (typeof predictor?.suggest !== "function")
    throw new TypeError("lafz: attach needs a predictor, the result of `await load()`.");
  if (!Number.isInteger(k) || k < 1 || k > 10)
    throw new RangeError(`lafz: k must be from 1 to 10, not ${k}.`);
  const controller = new AbortController();
  // Fetched now, whatever is typed, but only by pages that attach: lafz.js stays small for the others.
  import("./widget.js").then(({ startWidget }) => {
    if (!controller.signal.aborted) startWidget(element, predictor, { k, container }, controller.signal);
  });
  const detach = () => controller.abort();
  return Object.assign(detach, { detach });
}
