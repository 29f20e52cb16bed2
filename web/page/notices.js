import { byId } from "./dom.js";
import { say, worded } from "./words.js";

const BRIEF_MS = 2000;
const WITH_ACTION_MS = 8000;

let timer = 0;

/** @param {"loading" | "ready" | "offline" | "failed"} state */
export function showStatus(state) {
  const status = byId("status");
  if (status.dataset.state === state) return;
  status.dataset.state = status.dataset.word = state;
  status.textContent = say(state);
}

/**
 * A passing message over the foot of the text.
 * @param {string} word
 * @param {{ word: string, run(): void }} [action]
 */
export function notify(word, action) {
  dismissNotice();
  byId("notice").append(worded("span", word));
  if (action) {
    const button = byId("notice").appendChild(worded("button", action.word));
    button.onclick = () => {
      dismissNotice();
      action.run();
    };
  }
  timer = setTimeout(dismissNotice, action ? WITH_ACTION_MS : BRIEF_MS);
}

export function dismissNotice() {
  clearTimeout(timer);
  byId("notice").replaceChildren();
}
