/** @import { WritingPage } from "./writing-page.js" */
import { addControlStyles } from "./control-styles.js";
import { byId } from "./dom.js";
import { connectInspection } from "./inspection.js";
import { Keyboard } from "./keyboard.js";
import { openSettings } from "./settings.js";
import { connectTools } from "./tools.js";

/** The parts of the page that the first suggestion does not need.
 * @param {WritingPage} page */
export function connectControls(page) {
  const { field, suggester } = page;
  addControlStyles();
  page.addKeyboard(new Keyboard(byId("keyboard"), field, suggester.editor));
  connectTools(field, suggester.editor);
  connectInspection(page);
  byId("settings").onclick = () => openSettings(page);
  for (const tool of document.querySelectorAll(".tool")) tool.removeAttribute("disabled");
}
