/** @import { WritingPage } from "./writing-page.js" */
import { NUMBER_MODIFIER } from "../widget/keys.js";
import { actionButton, labelledRow, openDialog } from "./dialog.js";
import { make } from "./dom.js";
import { openMyWords } from "./my-words.js";
import { prefer, preferences } from "./preferences.js";
import { hasInterface, worded } from "./words.js";

const COUNTS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const TEXT_SCALES = [0.85, 1, 1.25, 1.5, 2];
const PREVIEW_LENGTH = 60;
const SHORTCUTS = {
  key_tab: ["Tab"],
  key_number: [`${NUMBER_MODIFIER}+1…0`],
  key_arrows: ["↓", "Enter"],
  key_escape: ["Esc"],
};

/** @param {WritingPage} page */
export function openSettings(page) {
  const dialog = openDialog("settings", ...choices(page));
  const myWords = () => {
    dialog.close();
    openMyWords(page);
  };
  dialog.append(
    make("div", { class: "buttons" }, actionButton("my_words", myWords, "primary")),
    ...otherDrafts(page, dialog),
    shortcuts(),
    ...about(),
  );
}

/** @param {WritingPage} page */
function choices(page) {
  /**
   * @param {"count" | "textScale" | "english"} name
   * @param {[value: number | boolean, label: string][]} options
   */
  const menu = (name, options) => {
    const select = make("select");
    for (const [value, label] of options)
      select.add(new Option(label, String(value), false, value === preferences[name]));
    select.onchange = () => {
      prefer({ [name]: options[select.selectedIndex][0] });
      page.applyPreferences();
      page.suggester.refresh();
    };
    return select;
  };
  const rows = [
    labelledRow(
      "count",
      menu(
        "count",
        COUNTS.map((count) => [count, String(count)]),
      ),
    ),
    labelledRow(
      "size",
      menu(
        "textScale",
        TEXT_SCALES.map((scale) => [scale, `${scale * 100}%`]),
      ),
    ),
  ];
  const profile = page.predictor?.profile;
  if (profile && hasInterface(profile)) {
    rows.push(
      labelledRow(
        "language",
        menu("english", [
          [false, profile.name || profile.code],
          [true, "English"],
        ]),
      ),
    );
  }
  return rows;
}

/** @param {WritingPage} page @param {HTMLDialogElement} dialog */
function otherDrafts(page, dialog) {
  const rows = page.drafts.others().map((draft) => {
    const open = () => {
      dialog.close();
      page.drafts.open(draft);
      page.field.focus();
      page.suggester.refresh();
    };
    const preview =
      draft.text.length > PREVIEW_LENGTH ? `…${[...draft.text].slice(-PREVIEW_LENGTH).join("")}` : draft.text;
    return make("li", { class: "row" }, make("bdi", {}, preview), actionButton("open", open, "quiet"));
  });
  return rows.length ? [worded("h3", "drafts"), make("ul", { translate: "no" }, ...rows)] : [];
}

function shortcuts() {
  const rows = Object.entries(SHORTCUTS).map(([word, keys]) =>
    make("li", { class: "row" }, worded("span", word), ...keys.map((key) => make("kbd", {}, key))),
  );
  return make("div", { class: "shortcuts" }, worded("h3", "shortcuts"), make("ul", {}, ...rows));
}

/** A phone has no room for the footer, so its lines are repeated here. */
function about() {
  return [...document.querySelectorAll("footer p:not([hidden])")].map((line) => {
    const copy = /** @type {HTMLElement} */ (line.cloneNode(true));
    copy.removeAttribute("id");
    copy.className = "muted";
    return copy;
  });
}
