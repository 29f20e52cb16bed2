import { filesOf } from "../../benchmarks/aids/typist.js";
import { load } from "../../web/lafz.js";

export const { ENGLISH_SITE, SINDHI_SITE, SHARDED_SITE } = process.env;

/** A complete predictor, with `shown(text)` for the words alone. */
export async function open(site = ENGLISH_SITE, options = {}) {
  const predictor = await load({ fetchFile: filesOf(site), ...options });
  await predictor.complete;
  predictor.shown = async (text, asked) => (await predictor.suggest(text, asked)).map(({ word }) => word);
  predictor.listed = async () => (await predictor.personal.list()).map(({ word }) => word).sort();
  return predictor;
}
