/** @import { Profile } from "../lafz.js" */
import { byId, make } from "./dom.js";

/** @type {Record<string, string>} */
const english = JSON.parse(byId("english").textContent ?? "");
/** Until a model arrives, the words that the page was built with are the only ones at hand. */
let words = english;

/** An interface word, in the interface's language.
 * @param {string} key */
export function say(key) {
  return words[key] ?? english[key];
}

/**
 * An element that holds an interface word, and follows the interface's language.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} key
 * @param {Record<string, string>} [attributes]
 */
export function worded(tag, key, attributes = {}) {
  return make(tag, { ...attributes, "data-word": key }, say(key));
}

/** @param {Profile} profile */
export function hasInterface(profile) {
  return profile.code !== "en" && Object.keys(profile.interface).length > 0;
}

/** @param {Profile | null} profile  null for English */
export function setInterfaceLanguage(profile) {
  words = profile?.interface ?? english;
  document.documentElement.lang = profile?.code ?? "en";
  document.documentElement.dir = profile?.direction ?? "ltr";
  for (const element of /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll("[data-word], [data-label]")
  )) {
    const { word, label } = element.dataset;
    if (word && element.textContent !== say(word)) element.textContent = say(word);
    if (label) element.setAttribute("aria-label", say(label));
    if (label && element.title) element.title = say(label);
  }
}
