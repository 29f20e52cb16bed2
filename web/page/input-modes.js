/** @import { Profile } from "../lafz.js" */
import { byId } from "./dom.js";
import { prefer, preferences } from "./preferences.js";

/** Which keyboard types: ours or the system's on screen, and a physical one as it is or mapped to the layout. */
export class InputModes {
  /** @type {Profile | null} */
  #profile = null;
  #field;

  /** @param {HTMLTextAreaElement} field */
  constructor(field) {
    this.#field = field;
    byId("on_screen").onclick = () => this.#choose({ onScreen: Boolean(byId("keyboard").hidden) });
    byId("qwerty").onclick = () => this.#choose({ qwerty: !preferences.qwerty });
  }

  /** @param {Profile} profile */
  use(profile) {
    this.#profile = profile;
    this.#apply();
  }

  /** For this visit only. */
  useSystemKeyboard() {
    preferences.onScreen = false;
    this.#apply();
  }

  /** @param {Partial<typeof preferences>} changes */
  #choose(changes) {
    prefer(changes);
    this.#apply();
    this.#field.focus();
  }

  #apply() {
    if (!this.#profile) return;
    const { keyboard, letters, script } = this.#profile;
    const hasKeys = Boolean(keyboard.rows?.length ?? letters);
    const onScreen =
      hasKeys && (preferences.onScreen ?? (script !== "Latin" || matchMedia("(pointer: coarse)").matches));
    byId("on_screen").hidden = !hasKeys;
    byId("on_screen").setAttribute("aria-pressed", String(onScreen));
    byId("qwerty").hidden = !keyboard.qwerty;
    byId("qwerty").setAttribute("aria-pressed", String(preferences.qwerty));
    byId("keyboard").hidden = !onScreen;
    byId("keyboard").classList.toggle("qwerty", preferences.qwerty);
    const mode = onScreen ? "none" : "";
    if (this.#field.inputMode === mode) return;
    this.#field.inputMode = mode;
    // A phone looks at the input mode only when a field gains the focus.
    if (document.activeElement === this.#field || (onScreen && document.activeElement === document.body)) {
      this.#field.blur();
      this.#field.focus();
    }
  }
}
