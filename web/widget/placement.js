import { selectedRange } from "./editable.js";

const GAP = 4;
/** Finding a textarea's caret lays its text out a second time, which is too slow past this length. */
const LONGEST_MEASURED = 5000;
const TEXT_LAYOUT = [
  "font-family",
  "font-size",
  "font-weight",
  "font-style",
  "line-height",
  "letter-spacing",
  "word-spacing",
  "padding-top",
  "padding-left",
  "padding-right",
  "direction",
  "text-align",
  "text-indent",
  "text-transform",
  "tab-size",
  "white-space",
  "overflow-wrap",
  "word-break",
];

/**
 * Float the list under the caret's line. Where it would hide a button or another field there,
 * or leave the screen, it goes above: a press meant for Send must not choose a word.
 * @param {HTMLElement} list
 * @param {HTMLElement} field
 * @param {number} wordStart  in a textarea the list lines up with this, and so keeps still as the word grows
 */
export function place(list, field, wordStart) {
  const box = field.getBoundingClientRect();
  const caret = caretRectangle(field, box, wordStart) ?? box;
  const { offsetWidth: width, offsetHeight: height } = list;
  const wanted =
    list.dir === "rtl"
      ? Math.max(caret.right, box.left + width) - width
      : Math.min(caret.left, box.right - width);
  const beside = list.dir === "rtl" ? Math.min(wanted, box.right - width) : Math.max(wanted, box.left);
  const x = Math.max(GAP, Math.min(beside, document.documentElement.clientWidth - width - GAP));

  const top = window.visualViewport?.offsetTop ?? 0;
  const bottom = top + (window.visualViewport?.height ?? innerHeight);
  const heights = [caret.bottom + GAP, caret.top - height - GAP];
  const visible = heights.filter((y) => y >= top && y + height <= bottom);
  const y =
    visible.find((y) => !coversControl(new DOMRect(x, y, width, height), field)) ?? visible[0] ?? heights[0];
  list.style.setProperty("--lafz-x", `${x}px`);
  list.style.setProperty("--lafz-y", `${y}px`);
}

/** @param {DOMRect} area @param {HTMLElement} field */
function coversControl(area, field) {
  const root = /** @type {Document} */ (field.getRootNode());
  return [...root.querySelectorAll("button, input, select, textarea, [contenteditable]")].some((control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    return (
      control !== field && left < area.right && right > area.left && top < area.bottom && bottom > area.top
    );
  });
}

/** @param {HTMLElement} field @param {DOMRect} box @param {number} offset */
function caretRectangle(field, box, offset) {
  if (field instanceof HTMLInputElement) return null;
  const caret =
    field instanceof HTMLTextAreaElement
      ? measureCaret(field, box, offset)
      : selectedRange(field)?.getClientRects()[0];
  return caret && caret.bottom > box.top && caret.top < box.bottom ? caret : null;
}

/** A textarea does not say where its caret is, so an unseen copy of its text is measured.
 * @param {HTMLTextAreaElement} field @param {DOMRect} box @param {number} offset */
function measureCaret(field, box, offset) {
  if (offset > LONGEST_MEASURED) return null;
  const [holder, copy, marker] = ["lafz-ruler", "div", "span"].map((name) => document.createElement(name));
  holder.style.cssText = "all: initial !important; position: fixed !important; visibility: hidden !important";
  copy.style.cssText = `box-sizing: border-box; width: ${field.clientWidth}px`;
  const style = getComputedStyle(field);
  for (const property of TEXT_LAYOUT) copy.style.setProperty(property, style.getPropertyValue(property));
  marker.textContent = field.value.slice(offset, field.selectionStart) || "\u200b";
  copy.append(field.value.slice(0, offset), marker);
  holder.attachShadow({ mode: "open" }).append(copy);
  document.documentElement.append(holder);
  const [origin, end] = [copy.getBoundingClientRect(), marker.getBoundingClientRect()];
  holder.remove();
  const x = box.left + field.clientLeft - field.scrollLeft + end.left - origin.left;
  return new DOMRect(
    x,
    box.top + field.clientTop - field.scrollTop + end.top - origin.top,
    end.width,
    end.height,
  );
}
