/**
 * @import { Personal } from "../lafz.js"
 * @import { WritingPage } from "./writing-page.js"
 */
import { actionButton, labelledRow, openDialog } from "./dialog.js";
import { download, make } from "./dom.js";
import { say, worded } from "./words.js";

/** There may be thousands of words; the search box reaches the rest. */
const MOST_ROWS = 100;

/** The person's own words: list, add, forget, block, export, import, wipe and pause.
 * @param {WritingPage} page */
export function openMyWords(page) {
  if (!page.predictor) return;
  const { personal, spelling } = page.predictor;
  const { value, selectionStart, selectionEnd, lang, dir } = page.field;
  const search = make("input", {
    type: "text",
    lang,
    dir,
    spellcheck: "false",
    autocomplete: "off",
    autocapitalize: "off",
  });
  search.placeholder = search.ariaLabel = say("find_word");
  // Our keyboard does not reach into dialogs, so a word selected in the text is brought along.
  search.value = value.slice(selectionStart, selectionEnd).trim().match(/^\S+$/u)?.[0] ?? "";
  const learning = make("input", { type: "checkbox" });
  const problem = make("p", { role: "alert", class: "danger", dir: "auto" });
  const lists = make("div", { translate: "no", tabindex: "-1", class: "word-lists" });

  const draw = async () => {
    const [words, blocked, paused] = await Promise.all([
      personal.list(),
      personal.blocked(),
      personal.isPaused(),
    ]);
    const key = spelling.fold(search.value.trim());
    /** @param {string} word */
    const matches = (word) => spelling.fold(word).includes(key);
    learning.checked = !paused;
    const hadFocus = lists.contains(document.activeElement);
    lists.replaceChildren(
      ...wordLists(
        personal,
        words.filter(({ word }) => matches(word)),
        blocked.filter(matches),
        change,
      ),
    );
    if (hadFocus) lists.focus({ preventScroll: true });
  };
  /** @param {() => Promise<unknown>} action */
  const change = async (action) => {
    problem.textContent = "";
    try {
      await action();
    } catch (error) {
      problem.textContent = error instanceof Error ? error.message : String(error);
    }
    await draw();
    page.suggester.refresh();
  };
  /** @param {"add" | "block"} verb */
  const applyToTyped = (verb) =>
    change(async () => {
      const word = search.value.trim();
      if (word) await personal[verb](word);
      search.value = "";
    });

  const form = make("form", { class: "row" }, search, worded("button", "add", { class: "primary" }));
  form.append(actionButton("block", () => applyToTyped("block")));
  form.onsubmit = (event) => {
    event.preventDefault();
    applyToTyped("add");
  };
  search.oninput = draw;
  learning.onchange = () => change(() => personal.setPaused(!learning.checked));
  openDialog(
    "my_words",
    labelledRow("learn", learning),
    form,
    problem,
    lists,
    transferButtons(personal, change),
  );
  draw();
}

/** @typedef {(action: () => Promise<unknown>) => Promise<void>} Change  Runs an action, and shows its outcome. */

/**
 * @param {Personal} personal
 * @param {{ word: string, count: number }[]} words
 * @param {string[]} blocked
 * @param {Change} change
 */
function wordLists(personal, words, blocked, change) {
  /** @param {string} word @param {("forget" | "block" | "unblock")[]} verbs */
  const row = (word, ...verbs) => {
    const buttons = verbs.map((verb) => {
      const button = actionButton(verb, () => change(() => personal[verb](word)), "quiet");
      button.ariaLabel = `${say(verb)} ${word}`;
      return button;
    });
    return make("li", { class: "row" }, make("span", {}, make("bdi", {}, word)), ...buttons);
  };
  /** @param {string[]} all @param {("forget" | "block" | "unblock")[]} verbs */
  const list = (all, ...verbs) => {
    const rows = all.slice(0, MOST_ROWS).map((word) => row(word, ...verbs));
    if (all.length > MOST_ROWS) rows.push(make("li", { class: "row muted" }, `… +${all.length - MOST_ROWS}`));
    return make("ul", {}, ...rows);
  };
  return [
    words.length
      ? list(
          words.map(({ word }) => word),
          "forget",
          "block",
        )
      : worded("p", "no_words", { class: "muted" }),
    ...(blocked.length ? [worded("h3", "blocked"), list(blocked, "unblock")] : []),
  ];
}

/** @param {Personal} personal @param {Change} change */
function transferButtons(personal, change) {
  const picker = make("input", { type: "file", accept: ".json,application/json", hidden: "" });
  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    if (file) await change(async () => personal.import(await file.text()));
    picker.value = "";
  };
  return make(
    "div",
    { class: "buttons" },
    actionButton("export", () =>
      change(async () => download("lafz-words.json", await personal.export(), "application/json")),
    ),
    actionButton("import", () => picker.click()),
    actionButton("wipe", () => confirm(say("wipe_confirm")) && change(() => personal.wipe()), "danger"),
    picker,
  );
}
