/** @import { Suggesting } from "../lafz.js" */
import { Spelling } from "../engine/spelling.js";
import { Tokenizer } from "../engine/tokens.js";
import { editableField } from "./editable.js";
import { textField } from "./field.js";
import { showInPopup } from "./popup.js";
import { Suggester } from "./suggester.js";

/** For suggestions that come from somewhere other than a lafz model. @type {import("../engine/spelling.js").Profile} */
const PLAIN_PROFILE = {
  code: "",
  name: "",
  script: "",
  direction: "ltr",
  letters: "",
  ignored: "",
  joiners: "'\u200c",
  symbol_words: "",
  sentence_ends: ".!?",
  abbreviations: [],
  folds: {},
  lowercase: {},
  sound_alike: [],
  keyboard: {},
  interface: {},
};

/**
 * The work of `attach`, until `signal` aborts.
 * @param {HTMLElement} element
 * @param {Suggesting} predictor
 * @param {{ k: number, container?: Element }} options
 * @param {AbortSignal} signal
 */
export function startWidget(element, predictor, { k, container }, signal) {
  const isText = element instanceof HTMLTextAreaElement || element instanceof HTMLInputElement;
  const suggester = new Suggester(isText ? textField(element) : editableField(element), signal);
  suggester.count = k;
  showInPopup(suggester, element, container, signal);
  suggester.use(withDefaults(predictor));
  const refresh = () => suggester.refreshQuietly();
  predictor.complete?.then(refresh, refresh);
}

/**
 * @param {Suggesting} predictor
 * @returns {import("./suggester.js").Predictor}
 */
function withDefaults(predictor) {
  return {
    profile: predictor.profile ?? PLAIN_PROFILE,
    tokenizer: predictor.tokenizer ?? new Tokenizer(PLAIN_PROFILE),
    spelling: predictor.spelling ?? new Spelling(PLAIN_PROFILE),
    suggest: (text, options) => predictor.suggest(text, options),
    learn: async (text, options) => predictor.learn?.(text, options),
  };
}
