/** The menu of a word's readings, for the mouse and for the keyboard. */

import { make } from "../../page/dom.js";

const WORD = "[data-start]";
const MARGIN = 8;

/**
 * @param {HTMLElement} area Holds the words. It is one tab stop, and the arrow keys move within it.
 * @param {HTMLElement} menu
 * @param {import("./result.js").Result} result
 */
export function connectReadings(area, menu, result) {
  /** @type {HTMLElement | null} */
  let opener = null;

  /** @param {HTMLElement} word */
  function open(word) {
    opener = word;
    const items = result.readings(word).map(({ text, spoken, ezafe, isShown, pick }) => {
      const hint = [area.lang === "fa" && spoken, ezafe && "with ezafe"].filter(Boolean).join(" · ");
      const role = { role: "menuitemradio", tabindex: "-1", "aria-checked": `${isShown}` };
      const item = make(
        "button",
        role,
        make("bdi", { lang: area.lang }, text),
        make("small", { dir: "ltr" }, hint),
      );
      item.onclick = () => pick().focus();
      return item;
    });
    Object.assign(menu, { hidden: false, dir: area.dir }).replaceChildren(...items);
    placeBeside(menu, word);
    (items.find((item) => item.matches("[aria-checked=true]")) ?? items[0]).focus();
  }

  area.addEventListener("click", ({ target }) => {
    // A drag that ends on a word is someone selecting text.
    if (target instanceof HTMLElement && target.matches(WORD) && getSelection()?.isCollapsed) open(target);
  });
  area.addEventListener("keydown", (event) => {
    const word = /** @type {HTMLElement} */ (event.target);
    const [forward, back] = area.dir === "rtl" ? ["ArrowLeft", "ArrowRight"] : ["ArrowRight", "ArrowLeft"];
    if (word.matches(WORD) && ["Enter", " "].includes(event.key)) open(word);
    else if (!moveFocus(area.querySelectorAll(WORD), { [forward]: 1, [back]: -1 }[event.key])) return;
    event.preventDefault();
  });
  menu.addEventListener("keydown", (event) => {
    if (["Escape", "Tab"].includes(event.key)) opener?.focus();
    else if (!moveFocus(menu.querySelectorAll("button"), { ArrowDown: 1, ArrowUp: -1 }[event.key])) return;
    event.preventDefault();
  });
  // Safari gives a pressed button no focus, so the menu would close before the click.
  menu.addEventListener("mousedown", (event) => event.preventDefault());
  menu.addEventListener("focusout", ({ relatedTarget }) => {
    menu.hidden = !menu.contains(/** @type {Node | null} */ (relatedTarget));
  });
}

/**
 * @param {NodeListOf<Element>} elements
 * @param {number | undefined} step
 * @returns {boolean} Whether there was a step to take.
 */
function moveFocus(elements, step) {
  const all = /** @type {HTMLElement[]} */ ([...elements]);
  const current = all.findIndex((element) => element === document.activeElement);
  if (step) all.at(current < 0 ? 0 : (current + step) % all.length)?.focus();
  return Boolean(step);
}

/**
 * Under the word, or above it where only that has room.
 * @param {HTMLElement} menu
 * @param {HTMLElement} word
 */
function placeBeside(menu, word) {
  const box = word.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = menu;
  const left = menu.dir === "rtl" ? box.right - width : box.left;
  const above = box.bottom + height > innerHeight && box.top > height;
  menu.style.left = `${Math.max(MARGIN, Math.min(left, document.documentElement.clientWidth - width - MARGIN))}px`;
  menu.style.top = `${scrollY + (above ? box.top - height : box.bottom)}px`;
}
