/**
 * @import { Predictor } from "../lafz.js"
 * @import { Editor } from "../widget/editor.js"
 * @import { Offer } from "../widget/suggester.js"
 * @import { Key, Layer } from "./layout.js"
 */
import { isComposing } from "../widget/keys.js";
import { icon, make } from "./dom.js";
import { keyFace, Layout } from "./layout.js";
import { preferences } from "./preferences.js";
import { watchPresses } from "./presses.js";
import { worded } from "./words.js";

const DOUBLE_TAP_MS = 350;
/** @type {Record<string, string>} */
const ICONS = {
  shift: "m12 4 8 9h-4.5v6h-7v-6H4z",
  backspace: "M9 5h12v14H9l-6-7zm3 4 6 6m0-6-6 6",
  enter: "M20 6v8H5m4-4-4 4 4 4",
};

/** A language's layout at work: as buttons on screen, with layers and Shift, and under a physical keyboard's keys. */
export class Keyboard {
  /** @type {Layout | null} */
  #layout = null;
  /** @type {Layer} */
  #layer = "letters";
  #locked = false;
  #shiftPressedAt = -Infinity;
  #name = "";
  /** @type {Map<Element, Key>} */
  #keys = new Map();
  #board;
  #editor;

  /** @param {HTMLElement} board @param {HTMLElement} field @param {Editor} editor */
  constructor(board, field, editor) {
    this.#board = board;
    this.#editor = editor;
    watchPresses(
      board,
      (button) => this.#keys.get(button),
      (key) => this.#press(key),
    );
    board.addEventListener("keydown", (event) => moveFocus(board, event));
    field.addEventListener("keydown", (event) => this.#mapPhysicalKey(event));
  }

  /** @param {Predictor} predictor */
  use({ profile, spelling }) {
    this.#layout = new Layout(profile, (text) => spelling.upper(text));
    this.#name = profile.name;
    this.#board.dir = profile.direction;
    this.#board.classList.toggle("hinted", !this.#layout.cased);
    this.#locked = false;
    this.#layer = "letters";
    if (!this.#layout.isEmpty) this.#draw();
  }

  /** Press Shift for the first letter of a sentence, and let it go elsewhere.
   * @param {Offer} offer */
  shiftFor({ atStart, typed, state }) {
    if (!this.#layout?.cased || this.#board.hidden || this.#locked || this.#layer === "marks") return;
    // Straight after a full stop there may yet come "com" or a decimal, so a space must follow it first.
    const afterSpace = !/\S/u.test(state.text.charAt(state.start - 1));
    this.#switchTo(atStart && !typed && afterSpace ? "shifted" : "letters");
  }

  /** @param {KeyboardEvent} event */
  #mapPhysicalKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || isComposing(event))
      return;
    const text = preferences.qwerty && this.#layout?.mapped(event);
    if (!text) return;
    event.preventDefault();
    this.#editor.type(text);
  }

  /** @param {Key} key */
  #press({ command, text }) {
    // Editing takes the focus to the text; someone working these keys from a keyboard wants it back.
    const focused = this.#focusedKey();
    if (command === "shift") {
      this.#pressShift();
    } else if (command === "marks" || command === "letters") {
      this.#locked = false;
      this.#switchTo(command);
    } else if (command === "backspace") {
      this.#editor.backspace();
    } else {
      this.#editor.type(text);
      if (this.#layer === "marks" ? command : !this.#locked) this.#switchTo("letters");
    }
    if (focused >= 0) this.#focusKey(focused);
  }

  #pressShift() {
    const now = performance.now();
    this.#locked = !this.#locked && now - this.#shiftPressedAt < DOUBLE_TAP_MS;
    this.#shiftPressedAt = now;
    this.#layer = this.#locked || this.#layer === "letters" ? "shifted" : "letters";
    this.#relabel();
  }

  /** @param {Layer} layer */
  #switchTo(layer) {
    if (layer === this.#layer) return;
    const sameButtons = layer !== "marks" && this.#layer !== "marks";
    this.#layer = layer;
    if (sameButtons) this.#relabel();
    else this.#draw();
  }

  #draw() {
    const rows = this.#layout?.keys(this.#layer) ?? [];
    const focused = this.#focusedKey();
    this.#board.style.setProperty("--columns", String(Math.max(...rows.map((row) => row.length))));
    this.#keys.clear();
    this.#board.replaceChildren(
      ...rows.map((row) => make("div", { class: "keys" }, ...row.map((key) => this.#button(key)))),
    );
    this.#relabel();
    if (focused >= 0) this.#focusKey(focused);
  }

  /** Shift comes and goes between letters, so it only changes the faces of the buttons that are there. */
  #relabel() {
    const keys = this.#layout?.keys(this.#layer).flat() ?? [];
    [...this.#keys.keys()].forEach((button, index) => {
      const { command, text, hint } = keys[index];
      this.#keys.set(button, keys[index]);
      if (command === "shift") {
        button.ariaPressed = String(this.#layer === "shifted");
        button.toggleAttribute("data-locked", this.#locked);
      } else if (!command) {
        /** @type {Text} */ (button.firstChild).data = keyFace(text);
        button.ariaLabel = text === "\u200c" ? "ZWNJ" : null;
        button.setAttribute("data-hint", hint ? keyFace(hint) : "");
        button.setAttribute("data-qwerty", this.#layout?.usKeys.get(text) ?? "");
      }
    });
  }

  #focusedKey() {
    return [...this.#keys.keys()].findIndex((button) => button === document.activeElement);
  }

  /** @param {number} index */
  #focusKey(index) {
    const buttons = this.#board.querySelectorAll("button");
    buttons[Math.min(index, buttons.length - 1)].focus();
  }

  /** @param {Key} key */
  #button(key) {
    const { command } = key;
    // The whole keyboard is one stop for Tab, and arrows move within it.
    const tabindex = this.#keys.size === 0 ? "0" : "-1";
    const button = make("button", { class: "key", tabindex, "data-command": command }, this.#face(key));
    if (command) button.append(worded("span", command, { class: "visually-hidden" }));
    this.#keys.set(button, key);
    return button;
  }

  /** @param {Key} key */
  #face({ command, text }) {
    if (!command) return keyFace(text);
    if (command === "marks" || command === "letters") return this.#layout?.sample(command) ?? "";
    return command === "space" ? this.#name : icon(ICONS[command]);
  }
}

/** @param {HTMLElement} board @param {KeyboardEvent} event */
function moveFocus(board, event) {
  const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  if (!step) return;
  event.preventDefault();
  const rows = [...board.querySelectorAll(".keys")].map((row) => [...row.querySelectorAll("button")]);
  const y = rows.findIndex((row) => row.some((button) => button === event.target));
  const x = rows[y].findIndex((button) => button === event.target);
  const row = rows[(y + step[1] + rows.length) % rows.length];
  row[(Math.min(x, row.length - 1) + step[0] + row.length) % row.length].focus();
}
