/** @import { Field } from "./field.js" */

const BLOCK = /^(DIV|P|LI|H[1-6]|BLOCKQUOTE|PRE|TD|TH)$/;

/**
 * A contenteditable element, seen as plain text with offsets.
 * @param {HTMLElement} element
 * @returns {Field}
 */
export function editableField(element) {
  return {
    element,
    read() {
      const range = selectedRange(element);
      if (!range || !element.isContentEditable) return null;
      const pieces = piecesOf(element);
      return {
        // Browsers store a typed space as a no-break space where it would otherwise collapse.
        text: pieces
          .map(({ text }) => text)
          .join("")
          .replaceAll("\u00a0", " "),
        start: offsetOf(pieces, range.startContainer, range.startOffset),
        end: offsetOf(pieces, range.endContainer, range.endOffset),
      };
    },
    select(start, end) {
      const pieces = piecesOf(element);
      if (pieces.length)
        selectionOf(element)?.setBaseAndExtent(...pointAt(pieces, start), ...pointAt(pieces, end));
    },
    limit: () => Infinity,
  };
}

/** @param {HTMLElement} element */
export function selectedRange(element) {
  const selection = selectionOf(element);
  const range = selection?.rangeCount ? selection.getRangeAt(0) : null;
  return range && element.contains(range.commonAncestorContainer) ? range : null;
}

/** Chromium keeps a shadow tree's selection apart from the document's.
 * @param {HTMLElement} element */
function selectionOf(element) {
  const root = /** @type {Partial<Document>} */ (element.getRootNode());
  return root.getSelection?.() ?? element.ownerDocument.getSelection();
}

/** @typedef {{ text: string, end: [Node, number] }} Piece  A text node or a line break, and the point after it. */

/** @param {Node} parent @param {Piece[]} pieces */
function piecesOf(parent, pieces = []) {
  let afterBlock = false;
  parent.childNodes.forEach((node, index) => {
    const isBlock = BLOCK.test(node.nodeName);
    if ((isBlock && pieces.length) || afterBlock) pieces.push({ text: "\n", end: [node, 0] });
    afterBlock = isBlock;
    if (node.nodeType === Node.TEXT_NODE) {
      const text = node.nodeValue ?? "";
      pieces.push({ text, end: [node, text.length] });
    } else if (node.nodeName === "BR") {
      // A break that ends its block only keeps an empty line open.
      const breaksLine = node.nextSibling !== null && !BLOCK.test(node.nextSibling.nodeName);
      pieces.push({ text: breaksLine ? "\n" : "", end: [parent, breaksLine ? index + 1 : index] });
    } else {
      piecesOf(node, pieces);
    }
  });
  return pieces;
}

/** @param {Piece[]} pieces @param {Node} container @param {number} offset */
function offsetOf(pieces, container, offset) {
  const point = new Range();
  point.setStart(container, offset);
  let length = 0;
  for (const { text, end } of pieces) {
    if (point.comparePoint(...end) > 0)
      return end[0] === container && container instanceof Text ? length + offset : length;
    length += text.length;
  }
  return length;
}

/**
 * @param {Piece[]} pieces
 * @param {number} offset
 * @returns {[Node, number]}
 */
function pointAt(pieces, offset) {
  let remaining = offset;
  for (const { text, end } of pieces) {
    if (remaining <= text.length) return [end[0], end[1] - (text.length - remaining)];
    remaining -= text.length;
  }
  return pieces[pieces.length - 1].end;
}
