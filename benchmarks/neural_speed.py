"""Time `predictor.suggest` on a site with a neural model, in Chromium, as a text is typed letter by letter.

python -m benchmarks.neural_speed SITE TEXT
"""

import argparse
import shutil
import statistics
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.conftest import QUIET
from tests.hosting import Host

DRAFT_LENGTH = 100_000

LOAD = """async () => {
  window.predictor = await (await import("../lafz.js")).load();
  await predictor.complete;
}"""
TIME = """async ([draft, typed, ends]) => {
  const timings = [];
  for (const end of ends) {
    const text = draft + typed.slice(0, end);
    const start = performance.now();
    await predictor.suggest(text);
    timings.push({ ms: performance.now() - start, inWord: Boolean(predictor.tokenizer.query(text).prefix) });
  }
  return timings;
}"""


def report(case: str, times: list[float]) -> None:
    cells = statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1], max(times)
    print(f"| {case} | {len(times):,} | {' | '.join(f'{cell:.2f}' for cell in cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("text", type=Path, help="text in the site's language, of over 120,000 characters")
    parser.add_argument("--keys", type=int, default=10_000)
    arguments = parser.parse_args()
    text = arguments.text.read_text("utf-8")
    draft, typed = text[:DRAFT_LENGTH], text[DRAFT_LENGTH:][: arguments.keys]
    host = Host(arguments.site)
    # An isolated page has a finer clock.
    host.headers = {
        "Cross-Origin-Opener-Policy": "same-origin",
        "Cross-Origin-Embedder-Policy": "require-corp",
    }
    print("| Case | Queries | Median ms | p95 ms | Slowest ms |\n|---|---|---|---|---|")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page()
        page.goto(host.url + "models/")
        page.evaluate(LOAD)
        for case, before in [("from an empty page", ""), ("after 100,000 characters", draft)]:
            timings = page.evaluate(TIME, [before, typed, list(range(len(typed)))])
            report(f"New word, {case}", [timing["ms"] for timing in timings if not timing["inWord"]])
            report(f"Further letter, {case}", [timing["ms"] for timing in timings if timing["inWord"]])
        jumps = page.evaluate(TIME, ["", draft, list(range(2_000, DRAFT_LENGTH, 2_437))])
        report("Caret moved far (runs in slices)", [timing["ms"] for timing in jumps])
        browser.close()
    host.stop()


if __name__ == "__main__":
    main()
