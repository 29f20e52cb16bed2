import { byId } from "./dom.js";
import { prefer, preferences } from "./preferences.js";

/**
 * The site's models as tabs. The first one chosen is the one in the address, or the one used last.
 * @param {(model: string) => void} onChoose
 */
export function connectTabs(onChoose) {
  const tabs = /** @type {HTMLElement[]} */ ([...byId("tabs").children]);
  /** @param {string} name */
  const tabOf = (name) => tabs.find((tab) => tab.dataset.model === name);
  /** @param {HTMLElement} chosen */
  const choose = (chosen) => {
    for (const tab of tabs) {
      tab.setAttribute("aria-selected", String(tab === chosen));
      tab.tabIndex = tab === chosen ? 0 : -1;
    }
    if (tabs.length > 1) {
      byId("sheet").setAttribute("role", "tabpanel");
      byId("sheet").setAttribute("aria-labelledby", chosen.id);
      chosen.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
    onChoose(chosen.dataset.model ?? "");
  };
  tabs.forEach((tab, index) => {
    tab.onclick = () => {
      prefer({ model: tab.dataset.model });
      if (location.hash) location.replace(`#${tab.dataset.model}`);
      choose(tab);
    };
    // A tap keeps the caret in the text, so that the models can be compared while writing.
    tab.onmousedown = (event) => event.preventDefault();
    tab.onkeydown = ({ key }) => {
      const step = document.dir === "rtl" ? -1 : 1;
      const target = { ArrowRight: index + step, ArrowLeft: index - step, Home: 0, End: -1 }[key];
      if (target === undefined) return;
      tabs.at(target % tabs.length)?.focus();
      tabs.at(target % tabs.length)?.click();
    };
  });
  choose(tabOf(location.hash.slice(1)) ?? tabOf(preferences.model) ?? tabs[0]);
}
