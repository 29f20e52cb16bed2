/**
 * @import { Predictor } from "../lafz.js"
 * @import { Offer } from "../widget/suggester.js"
 * @import { Keyboard } from "./keyboard.js"
 */
import { textField } from "../widget/field.js";
import { Suggester } from "../widget/suggester.js";
import { byId, make } from "./dom.js";
import { Drafts } from "./drafts.js";
import { InputModes } from "./input-modes.js";
import { dismissNotice } from "./notices.js";
import { preferences } from "./preferences.js";
import { hasInterface, say, setInterfaceLanguage } from "./words.js";

/** The text, its suggestions and its keyboards, set up for one model at a time. */
export class WritingPage {
  field = /** @type {HTMLTextAreaElement} */ (byId("text"));
  /** @type {Predictor | null} */
  predictor = null;
  /** Called when the suggestions change. @type {(offer: Offer | null) => void} */
  onOffer = () => {};
  drafts = new Drafts(this.field, (saved) => this.#warnUnless(saved));
  suggester = new Suggester(textField(this.field), new AbortController().signal);
  inputModes = new InputModes(this.field);
  /** It arrives after the first suggestion. @type {Keyboard | null} */
  #keyboard = null;

  constructor() {
    const { list } = this.suggester;
    list.announcer.className = "visually-hidden";
    byId("strip").append(list.element, list.announcer);
    this.suggester.onChange = () => {
      this.drafts.changed();
      // Its Undo would now take back something else.
      dismissNotice();
    };
    this.suggester.onOffer = (offer) => {
      if (offer) this.#keyboard?.shiftFor(offer);
      this.onOffer(offer);
    };
    visualViewport?.addEventListener("resize", () => this.#fitScreen());
    if (matchMedia("(pointer: fine)").matches) this.field.focus();
  }

  /** @param {Predictor | null} predictor  null while one loads */
  async use(predictor) {
    this.predictor = predictor;
    if (predictor) {
      const { profile, entry } = predictor;
      this.field.lang = profile.code;
      this.field.dir = profile.direction;
      byId("on-demand").hidden = !entry.onDemand;
      byId("privacy").hidden = entry.onDemand;
      byId("credits").replaceChildren(make("bdi", {}, entry.credits.join(" · ")));
      this.#keyboard?.use(predictor);
      this.inputModes.use(profile);
      this.applyPreferences();
    }
    await this.suggester.use(predictor);
  }

  /** @param {Keyboard} keyboard */
  addKeyboard(keyboard) {
    this.#keyboard = keyboard;
    if (this.predictor) keyboard.use(this.predictor);
    this.suggester.refreshQuietly();
  }

  applyPreferences() {
    if (!this.predictor) return;
    const { profile } = this.predictor;
    setInterfaceLanguage(hasInterface(profile) && !preferences.english ? profile : null);
    // The invitation to write stays in the language that is to be written.
    this.field.placeholder = profile.interface.placeholder ?? say("placeholder");
    this.suggester.count = preferences.count;
    document.body.style.setProperty("--text-scale", String(preferences.textScale));
  }

  /** @param {boolean} saved */
  #warnUnless(saved) {
    const warning = byId("unsaved");
    if (warning.hidden === saved) return;
    warning.hidden = saved;
    warning.textContent = say("unsaved");
  }

  /** Safari lays its keyboard over the page instead of shrinking it, which would hide the suggestions. */
  #fitScreen() {
    if (visualViewport?.scale === 1) {
      document.body.style.setProperty("--visible-height", `${visualViewport.height}px`);
      if (visualViewport.offsetTop > 0) scrollTo(0, 0);
    }
    this.suggester.refreshQuietly();
  }
}
