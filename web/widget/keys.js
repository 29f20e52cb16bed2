/** On a Mac, Option with a digit types a character; elsewhere, Ctrl with a digit switches tabs. */
export const NUMBER_MODIFIER = /Mac|iP/.test(globalThis.navigator?.platform ?? "") ? "Ctrl" : "Alt";

/**
 * What a key does to a list of suggestions. Keys keep their usual meaning unless the list visibly claims them.
 * @param {KeyboardEvent} event
 * @param {object} list
 * @param {number} list.length
 * @param {number} list.active  the highlighted option, or -1
 * @param {boolean} list.tabAccepts  whether the first option is marked for Tab
 * @param {boolean} list.atEnd  whether no text follows the caret
 * @param {boolean} list.rightToLeft
 * @returns {{ accept?: number, highlight?: number, dismiss?: boolean } | null}
 */
export function commandFor(event, { length, active, tabAccepts, atEnd, rightToLeft }) {
  const { key, code, altKey, ctrlKey } = event;
  if (length === 0 || event.metaKey || event.shiftKey || (altKey && ctrlKey)) return null;
  if (code.startsWith("Digit") && (NUMBER_MODIFIER === "Alt" ? altKey : ctrlKey)) {
    const index = (Number(code.slice(-1)) + 9) % 10;
    return index < length ? { accept: index } : null;
  }
  if (key === "ArrowDown" && active < 0) return altKey || (atEnd && !ctrlKey) ? { highlight: 0 } : null;
  if (altKey || ctrlKey) return null;
  if (key === "Escape") return { dismiss: true };
  if (active < 0) return key === "Tab" && tabAccepts ? { accept: 0 } : null;
  if (key === "Tab" || key === "Enter") return { accept: active };
  const [back, forward] = rightToLeft ? ["ArrowRight", "ArrowLeft"] : ["ArrowLeft", "ArrowRight"];
  if (key === "ArrowDown" || key === forward) return { highlight: (active + 1) % length };
  return key === "ArrowUp" || key === back ? { highlight: active - 1 } : null;
}

/** Whether a key belongs to an input method. Safari ends a composition first, and leaves only the key code.
 * @param {KeyboardEvent} event */
export function isComposing(event) {
  return event.isComposing || event.keyCode === 229;
}
