/**
 * @import { Profile } from "../lafz.js"
 * @import { Editor } from "../widget/editor.js"
 * @import { Layout } from "./layout.js"
 */
import { isComposing } from "../widget/keys.js";
import { byId } from "./dom.js";
import { prefer, preferences } from "./preferences.js";

/** Which keyboard types: ours or the system's on screen, and a physical one as it is or mapped to the layout. */
export class InputModes {
  /** @type {Layout | null} */
  #layout = null;
  #onScreenByDefault = true;
  #field;

  /** @param {HTMLTextAreaElement} field @param {Editor} editor */
  constructor(field, editor) {
    this.#field = field;
    byId("on_screen").onclick = () => this.#choose({ onScreen: Boolean(byId("keyboard").hidden) });
    byId("qwerty").onclick = () => this.#choose({ qwerty: !preferences.qwerty });
    field.addEventListener("keydown", (event) => {
      const plain = !(event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || isComposing(event));
      const text = plain && preferences.qwerty && this.#layout?.mapped(event);
      if (!text) return;
      event.preventDefault();
      editor.type(text);
    });
  }

  /** @param {Layout | null} layout @param {Profile} profile */
  use(layout, profile) {
    this.#layout = layout;
    this.#onScreenByDefault = profile.script !== "Latin" || matchMedia("(pointer: coarse)").matches;
    this.#apply();
  }

  /** @param {Partial<typeof preferences>} changes */
  #choose(changes) {
    prefer(changes);
    this.#apply();
    this.#field.focus();
  }

  #apply() {
    const hasKeys = this.#layout?.isEmpty === false;
    const onScreen = hasKeys && (preferences.onScreen ?? this.#onScreenByDefault);
    byId("on_screen").hidden = !hasKeys;
    byId("on_screen").setAttribute("aria-pressed", String(onScreen));
    byId("qwerty").hidden = !this.#layout?.qwerty.size;
    byId("qwerty").setAttribute("aria-pressed", String(preferences.qwerty));
    byId("keyboard").hidden = !onScreen;
    byId("keyboard").classList.toggle("qwerty", preferences.qwerty);
    const mode = onScreen ? "none" : "";
    if (this.#field.inputMode === mode) return;
    this.#field.inputMode = mode;
    // A phone looks at the input mode only when a field gains the focus.
    if (document.activeElement === this.#field) {
      this.#field.blur();
      this.#field.focus();
    }
  }
}
