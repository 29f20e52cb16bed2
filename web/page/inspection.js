/**
 * @import { Offer } from "../widget/suggester.js"
 * @import { WritingPage } from "./writing-page.js"
 */
import { byId, make } from "./dom.js";
import { worded } from "./words.js";

const MOST_TOKENS = 12;

/** A panel that shows how the model read the text, and how likely it finds each suggestion.
 * @param {WritingPage} page */
export function connectInspection(page) {
  const panel = byId("inspection");
  const [tokens, history] = ["tokens", "history"].map((id) =>
    make("div", { id, class: "tokens", translate: "no" }),
  );
  const chart = make("table", { id: "chart", translate: "no", "aria-labelledby": "chart-title" });
  panel.append(
    make("div", {}, worded("h2", "tokens"), tokens, worded("h2", "history"), history),
    make("div", {}, worded("h2", "probabilities", { id: "chart-title" }), chart),
  );
  /** @type {Offer | null} */
  let latest = null;

  page.onOffer = async (offer) => {
    latest = offer;
    if (panel.hidden) return;
    const explanation =
      offer && (await page.predictor?.explain(offer.state.text.slice(0, offer.state.start)));
    if (offer !== latest) return;
    tokens.dir = history.dir = chart.dir = page.field.dir;
    tokens.replaceChildren(
      ...(explanation?.tokens ?? []).slice(-MOST_TOKENS).map((token) => make("bdi", {}, token)),
    );
    if (explanation?.prefix) tokens.append(make("bdi", { class: "prefix" }, explanation.prefix));
    history.replaceChildren(...(explanation?.history ?? []).map((token) => make("bdi", {}, token)));
    chart.replaceChildren(...bars(offer?.choices ?? []));
  };
  byId("inspect").onclick = () => {
    panel.hidden = !panel.hidden;
    byId("inspect").setAttribute("aria-expanded", String(!panel.hidden));
    page.suggester.refresh();
  };
}

/** @param {Offer["choices"]} choices */
function bars(choices) {
  const highest = Math.max(...choices.map(({ score }) => score));
  return choices.map(({ label, score }) => {
    const bar = make("div");
    bar.style.width = `${(100 * score) / highest}%`;
    const percent = score < 0.0001 ? "<0.01%" : `${(100 * score).toFixed(2)}%`;
    return make(
      "tr",
      {},
      make("th", { scope: "row" }, label),
      make("td", {}, bar),
      make("td", {}, make("bdi", {}, percent)),
    );
  });
}
