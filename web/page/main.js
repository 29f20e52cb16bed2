/** @import { Predictor } from "../lafz.js" */
import { load } from "../load.js";
import { notify, showStatus } from "./notices.js";
import { connectTabs } from "./tabs.js";
import { WritingPage } from "./writing-page.js";

const RETRY_MS = 5000;
const RELOAD = { word: "reload", run: () => location.reload() };

const page = new WritingPage();
/** @type {Map<string, Promise<Predictor>>} */
const predictors = new Map();
let chosen = "";
let storedOffline = false;
let started = false;

connectTabs(chooseModel);

/** @param {string} model */
async function chooseModel(model) {
  chosen = model;
  page.use(null);
  showStatus("loading");
  const loading = predictors.get(model) ?? load({ model });
  predictors.set(model, loading);
  try {
    const predictor = await loading;
    if (chosen === model) await start(predictor);
  } catch (error) {
    console.error(error);
    predictors.delete(model);
    if (chosen !== model) return;
    showStatus("failed");
    const retry = () => chosen === model && !predictors.has(model) && chooseModel(model);
    notify("failed", { word: "retry", run: retry });
    setTimeout(retry, RETRY_MS);
  }
}

/** @param {Predictor} predictor */
async function start(predictor) {
  await page.use(predictor);
  showReady();
  // Suggestions go on from what has arrived, even if some of the model never does.
  const settled = predictor.complete.catch(console.error).then(() => page.suggester.refreshQuietly());
  if (started) return;
  started = true;
  // Everything else loads now, always, so that no request depends on what the person does or types.
  addControls();
  settled.then(keepOffline);
}

async function addControls() {
  try {
    const { connectControls } = await import("./controls.js");
    connectControls(page);
  } catch (error) {
    console.error(error);
    // Browsers remember a failed import, so only a reload can mend it. Meanwhile there must be a way to type.
    page.inputModes.useSystemKeyboard();
    notify("failed", RELOAD);
  }
}

async function keepOffline() {
  const offline = await import("../offline/register.js");
  offline.keepOffline((state) => {
    if (state === "updated") return notify("updated", RELOAD);
    storedOffline = true;
    showReady();
  });
}

/** A model that is fetched on demand is never all there, so it makes no promise about being offline. */
function showReady() {
  if (page.predictor) showStatus(storedOffline && !page.predictor.entry.onDemand ? "offline" : "ready");
}
