/** @import { Editor } from "../widget/editor.js" */
import { byId, download } from "./dom.js";
import { notify } from "./notices.js";

/**
 * Undo, clear, copy, share and save.
 * @param {HTMLTextAreaElement} field
 * @param {Editor} editor
 */
export function connectTools(field, editor) {
  const undo = () => {
    field.focus();
    document.execCommand("undo");
  };
  /** @type {Record<string, () => unknown>} */
  const actions = {
    clear() {
      editor.clear();
      notify("cleared", { word: "undo", run: undo });
    },
    async copy() {
      // Pages on plain http have no navigator.clipboard.
      if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
      else copyBySelecting(field);
      notify("copied");
    },
    share: () => navigator.share({ text: field.value }),
    // Without a byte-order mark, some editors on phones and Windows misread text that is not Latin.
    save: () =>
      download(`lafz-${new Date().toLocaleDateString("sv")}.txt`, `\ufeff${field.value}`, "text/plain"),
  };
  byId("undo").onclick = undo;
  byId("share").hidden = !navigator.share;
  for (const [id, action] of Object.entries(actions)) {
    byId(id).onclick = async () => {
      try {
        if (field.value) await action();
      } catch (error) {
        const cancelled = error instanceof DOMException && error.name === "AbortError";
        if (!cancelled) notify("refused");
      }
    };
  }
  // The caret stays where it is, and a phone's keyboard stays up.
  byId("undo").parentElement?.addEventListener("mousedown", (event) => event.preventDefault());
}

/** @param {HTMLTextAreaElement} field */
function copyBySelecting(field) {
  const { selectionStart, selectionEnd } = field;
  field.select();
  const copied = document.execCommand("copy");
  field.setSelectionRange(selectionStart, selectionEnd);
  if (!copied) throw new Error("The browser refused to copy.");
}
