/** @import { Key } from "./layout.js" */
import { make } from "./dom.js";
import { keyFace } from "./layout.js";

const HOLD_MS = 380;
const REPEAT_MS = 55;
/** A click this soon after a release is that same press again. */
const ECHO_MS = 700;

/**
 * Turn touches on the keys into presses. A letter is typed on release, or as soon as the other thumb lands,
 * so that fast typing keeps its order. Holding repeats Backspace, or offers a key's alternatives to slide over.
 * @param {HTMLElement} board
 * @param {(button: Element) => Key | undefined} keyOf
 * @param {(key: Key) => void} onPress
 */
export function watchPresses(board, keyOf, onPress) {
  /** @type {{ pointer: number, button: Element, key: Key, choices: string[], chosen: number } | null} */
  let held = null;
  let timer = 0;
  let releasedAt = -Infinity;
  const bubble = make("div", { class: "bubble", "aria-hidden": "true" });

  /** @param {Event} event */
  const buttonOf = (event) => /** @type {Element} */ (event.target).closest("button");

  /** @param {boolean} typeIt */
  const release = (typeIt) => {
    if (!held) return;
    const { button, key, choices, chosen } = held;
    held = null;
    clearTimeout(timer);
    bubble.remove();
    button.classList.remove("pressed");
    if (typeIt && key.text) onPress({ ...key, text: choices[chosen] ?? key.text });
  };

  /** @param {Key} key */
  const repeat = (key) => {
    onPress(key);
    timer = setTimeout(repeat, REPEAT_MS, key);
  };

  /** @param {number} index */
  const choose = (index) => {
    if (held) held.chosen = index;
    [...bubble.children].forEach((choice, position) => choice.classList.toggle("chosen", position === index));
  };

  const offerAlternatives = () => {
    if (!held?.key.alternatives.length) return;
    held.choices = held.key.alternatives;
    showBubble(bubble, board, held.button, held.choices);
    choose(0);
  };

  board.addEventListener("pointerdown", (event) => {
    const button = buttonOf(event);
    const key = button && keyOf(button);
    if (!key || event.button !== 0) return;
    release(true);
    // The key may be redrawn under the finger, so the board follows it.
    board.setPointerCapture(event.pointerId);
    held = { pointer: event.pointerId, button, key, choices: [], chosen: 0 };
    button.classList.add("pressed");
    if (!key.text) onPress(key);
    else if (!key.command && event.pointerType === "touch") showBubble(bubble, board, button, [key.text]);
    timer = setTimeout(key.command === "backspace" ? repeat : offerAlternatives, HOLD_MS, key);
  });
  board.addEventListener("pointermove", ({ pointerId, clientX }) => {
    if (held?.pointer !== pointerId || !held.choices.length) return;
    const distances = [...bubble.children].map((choice) => Math.abs(middleOf(choice) - clientX));
    choose(distances.indexOf(Math.min(...distances)));
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    board.addEventListener(type, (event) => {
      releasedAt = event.timeStamp;
      if (held?.pointer === event.pointerId) release(type === "pointerup");
    });
  }
  // Screen readers, switches and the Enter key click without a pointer.
  board.addEventListener("click", (event) => {
    const button = buttonOf(event);
    const key = button && keyOf(button);
    if (key && (event.detail === 0 || event.timeStamp - releasedAt > ECHO_MS)) onPress(key);
  });
  for (const type of ["mousedown", "contextmenu"])
    board.addEventListener(type, (event) => event.preventDefault());
  addEventListener("blur", () => release(false));
}

/** Draw `choices` above a key. The first lies over the key, and the rest run toward the middle of the board.
 * @param {HTMLElement} bubble @param {HTMLElement} board @param {Element} button @param {string[]} choices */
function showBubble(bubble, board, button, choices) {
  bubble.replaceChildren(...choices.map((text) => make("span", {}, keyFace(text))));
  board.append(bubble);
  const frame = board.getBoundingClientRect();
  const leftward = middleOf(button) > middleOf(board);
  const width = bubble.offsetWidth;
  const inset = width / choices.length / 2;
  const left = middleOf(button) - frame.left - (leftward ? width - inset : inset);
  bubble.style.flexDirection = leftward ? "row-reverse" : "row";
  bubble.style.left = `${Math.max(0, Math.min(left, frame.width - width))}px`;
  bubble.style.bottom = `${frame.bottom - button.getBoundingClientRect().top}px`;
}

/** @param {Element} element */
function middleOf(element) {
  const { left, width } = element.getBoundingClientRect();
  return left + width / 2;
}
