import { icon, make } from "./dom.js";
import { say, worded } from "./words.js";

/**
 * Show a modal dialog, which is thrown away once it closes.
 * @param {string} title  an interface word
 * @param {Node[]} content
 */
export function openDialog(title, ...content) {
  const close = make(
    "button",
    { class: "tool", "data-label": "close", "aria-label": say("close") },
    icon("m6 6 12 12M18 6 6 18"),
  );
  const heading = worded("h2", title, { id: `${title}-title` });
  const dialog = make("dialog", { class: "card", "aria-labelledby": heading.id, closedby: "any" });
  dialog.append(make("div", { class: "top" }, heading, close), ...content);
  close.onclick = () => dialog.close();
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} word
 * @param {() => unknown} onClick
 * @param {string} [style]
 */
export function actionButton(word, onClick, style = "") {
  const button = worded("button", word, { type: "button", class: style });
  button.onclick = onClick;
  return button;
}

/** @param {string} word @param {HTMLElement} control */
export function labelledRow(word, control) {
  return make("label", { class: "row" }, worded("span", word), control);
}
