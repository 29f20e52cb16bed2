import { loadVocalizer } from "../../lafz.js";
import { byId } from "../../page/dom.js";
import { readRecord, writeRecord } from "../../page/storage.js";
import { connectReadings } from "./readings.js";
import { Result } from "./result.js";

/** @import { Output, Vocalizer } from "../load.js" */

const DRAFT = "vocalizer";
const COPIED_MILLISECONDS = 2000;

const field = /** @type {HTMLTextAreaElement} */ (byId("text"));
const outputs = /** @type {RadioNodeList} */ (
  /** @type {HTMLFormElement} */ (byId("outputs")).elements.namedItem("to")
);

/** @param {string} message */
function showStatus(message) {
  byId("status").textContent = message;
}

/** @param {string} text */
function replaceText(text) {
  field.select();
  // Unlike setting the value, this can be undone.
  document.execCommand(text ? "insertText" : "delete", false, text);
}

/** @param {Result} result */
async function copy(result) {
  const text = await result.text();
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Pages on plain http have no clipboard.
    getSelection()?.selectAllChildren(byId("result"));
    if (!document.execCommand("copy"))
      return showStatus("The browser would not copy. The result is selected.");
  }
  byId("copied").textContent = "Copied";
  setTimeout(() => byId("copied").replaceChildren(), COPIED_MILLISECONDS);
}

/** Keeps the result at the part of a long text that is being written. */
function followScroll() {
  const share = field.scrollTop / (field.scrollHeight - field.clientHeight);
  if (share >= 0)
    byId("result").scrollTop = share * (byId("result").scrollHeight - byId("result").clientHeight);
}

async function start() {
  const vocalizer = /** @type {Vocalizer} */ (await loadVocalizer());
  const result = new Result(byId("result"), vocalizer);
  const update = () => {
    result.show(field.value, /** @type {Output} */ (outputs.value));
    byId("copy").toggleAttribute("disabled", !field.value);
    followScroll();
  };
  field.addEventListener("input", update);
  field.addEventListener("scroll", followScroll);
  byId("outputs").addEventListener("change", update);
  byId("copy").onclick = () => copy(result);
  connectReadings(byId("result"), byId("readings"), result);
  update();
  showStatus("Ready");
}

async function goOffline() {
  const { keepOffline } = await import("../../offline/register.js");
  keepOffline((state) => {
    if (state === "updated") byId("reload").hidden = false;
    else if (byId("retry").hidden) showStatus("Works offline");
  });
}

function keepDraft() {
  const draft = readRecord(DRAFT, "sessionStorage");
  field.value ||= draft?.text ?? "";
  outputs.value = draft?.to ?? outputs.value;
  addEventListener("pagehide", () =>
    writeRecord(DRAFT, { text: field.value, to: outputs.value }, "sessionStorage"),
  );
}

keepDraft();
byId("clear").onclick = () => replaceText("");
byId("example").onclick = () =>
  replaceText((field.value && field.value + "\n") + byId("example").dataset.text);
byId("reload").onclick = byId("retry").onclick = () => location.reload();
start()
  .catch(() => {
    showStatus("The model could not be loaded.");
    byId("retry").hidden = false;
  })
  .then(goOffline);
