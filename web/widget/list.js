/** Long enough that a screen reader speaks the suggestions in a pause, not over each letter. */
const ANNOUNCE_AFTER_MS = 800;

let listsMade = 0;

/** The suggestions as a listbox that a text field controls. Focus never leaves the field. */
export class SuggestionList {
  /** Custom names keep a host page's element selectors away. */
  element = document.createElement("lafz-list");
  announcer = document.createElement("lafz-status");
  /** The highlighted option, or -1. */
  active = -1;
  /** @type {(index: number) => void} */
  onChoose = () => {};
  #field;
  #announcement = 0;

  /** @param {HTMLElement} field @param {AbortSignal} signal  ends the field's ties to the list */
  constructor(field, signal) {
    this.#field = field;
    this.element.id = `lafz-list-${++listsMade}`;
    this.element.hidden = true;
    this.element.translate = false;
    this.element.setAttribute("role", "listbox");
    this.element.setAttribute("aria-orientation", "horizontal");
    this.announcer.setAttribute("aria-live", "polite");
    // A press must not take the focus, or a phone would put its keyboard away.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
    this.element.addEventListener("click", (event) => {
      this.onChoose([...this.element.children].indexOf(/** @type {Element} */ (event.target)));
    });
    lendAttribute(field, "aria-autocomplete", "list", signal);
    lendAttribute(field, "aria-controls", this.element.id, signal);
    if (field.isContentEditable && !field.hasAttribute("role"))
      lendAttribute(field, "role", "textbox", signal);
  }

  get length() {
    return this.element.children.length;
  }

  /** @param {{ code: string, direction: string }} profile @param {string} label */
  setLanguage({ code, direction }, label) {
    this.element.lang = this.announcer.lang = code;
    this.element.dir = direction;
    this.element.setAttribute("aria-label", label);
  }

  /** Show as many of `words` as fit on one line.
   * @param {string[]} words */
  show(words) {
    this.highlight(-1);
    const { element } = this;
    // Changing only the text of the options that are there spares the browser from styling new ones.
    words.forEach((word, index) => {
      const option = element.children[index] ?? element.appendChild(newOption(element, index));
      /** @type {Text} */ (option.firstChild).data = word;
    });
    while (this.length > words.length) element.lastChild?.remove();
    element.toggleAttribute("hidden", words.length === 0);
    const options = /** @type {HTMLElement[]} */ ([...element.children]);
    const firstLine = options[0]?.offsetTop;
    for (const wrapped of options.filter(({ offsetTop }) => offsetTop > firstLine)) wrapped.remove();
    this.#announce(words.slice(0, this.length));
  }

  /** @param {boolean} marked  whether Tab would take the first word */
  markForTab(marked) {
    this.element.firstElementChild?.toggleAttribute("data-tab", marked);
  }

  /** @param {number} index  -1 for none */
  highlight(index) {
    if (index === this.active) return;
    const options = this.element.children;
    options[this.active]?.setAttribute("aria-selected", "false");
    this.active = index;
    if (index < 0) {
      this.#field.removeAttribute("aria-activedescendant");
    } else {
      this.markForTab(false);
      options[index].setAttribute("aria-selected", "true");
      this.#field.setAttribute("aria-activedescendant", options[index].id);
    }
  }

  /** @param {string[]} words */
  #announce(words) {
    clearTimeout(this.#announcement);
    this.#announcement = setTimeout(() => {
      if (this.#field.matches(":focus")) this.announcer.textContent = words.join(", ");
    }, ANNOUNCE_AFTER_MS);
  }
}

/** @param {Element} list @param {number} index */
function newOption(list, index) {
  const option = document.createElement("lafz-option");
  option.id = `${list.id}-${index}`;
  option.dataset.number = String((index + 1) % 10);
  option.setAttribute("role", "option");
  option.setAttribute("aria-selected", "false");
  option.append("");
  return option;
}

/** @param {HTMLElement} element @param {string} name @param {string} value @param {AbortSignal} signal */
function lendAttribute(element, name, value, signal) {
  const original = element.getAttribute(name);
  element.setAttribute(name, value);
  signal.addEventListener("abort", () => {
    if (original === null) element.removeAttribute(name);
    else element.setAttribute(name, original);
  });
}
