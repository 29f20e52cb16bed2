/** @import { Predictor } from "../lafz.js" */
import { editableField } from "./editable.js";
import { textField } from "./field.js";
import { showInPopup } from "./popup.js";
import { Suggester } from "./suggester.js";

/**
 * The work of `attach`, until `signal` aborts.
 * @param {HTMLElement} element
 * @param {Predictor} predictor
 * @param {{ k: number, container?: Element }} options
 * @param {AbortSignal} signal
 */
export function startWidget(element, predictor, { k, container }, signal) {
  const isText = element instanceof HTMLTextAreaElement || element instanceof HTMLInputElement;
  const suggester = new Suggester(isText ? textField(element) : editableField(element), signal);
  suggester.count = k;
  showInPopup(suggester, element, container, signal);
  suggester.use(predictor);
  const refresh = () => suggester.refreshQuietly();
  predictor.complete.then(refresh, refresh);
}
