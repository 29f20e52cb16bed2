/** @import { WritingPage } from "./writing-page.js" */
import { byId } from "./dom.js";
import { connectInspection } from "./inspection.js";
import { openSettings } from "./settings.js";

/** The parts of the page that the first suggestion does not need.
 * @param {WritingPage} page */
export function connectPanels(page) {
  connectInspection(page);
  byId("settings").onclick = () => openSettings(page);
  for (const id of ["settings", "inspect"]) byId(id).removeAttribute("disabled");
}
