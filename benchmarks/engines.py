"""Size, start-up and query time of sites in Chromium: build one with each engine, and name them all.

python -m benchmarks.engines TEXT SITE...
"""

import argparse
import random
import shutil
import statistics
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.conftest import QUIET
from tests.hosting import Host

QUERIES = 2000
STARTS = 5

START = """async () => {
  const began = performance.now();
  window.predictor = await (await import("./lafz.js")).load({ aids: false });
  const first = await predictor.suggest("").then(() => performance.now() - began);
  await predictor.complete;
  return [first, performance.now() - began];
}"""
ASK = """async (texts) => {
  const times = [];
  const answers = [];
  for (const text of texts) {
    const began = performance.now();
    const suggestions = await predictor.suggest(text);
    times.push(performance.now() - began);
    answers.push(suggestions.map(({ word }) => word));
  }
  return [times, answers];
}"""


def measure(browser: Browser, site: Path, texts: list[str]) -> list[list[str]]:
    host = Host(site)
    # An isolated page has a finer clock.
    host.headers = {
        "Cross-Origin-Opener-Policy": "same-origin",
        "Cross-Origin-Embedder-Policy": "require-corp",
    }
    starts = []
    for number in range(STARTS):
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(host.url + "404.html")
            starts.append(page.evaluate(START))
            if number == 0:
                times, answers = page.evaluate(ASK, texts)
    host.stop()
    size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
    first, whole = (statistics.median(column) for column in zip(*starts, strict=True))
    median, slow = statistics.median(times), statistics.quantiles(times, n=100)[-1]
    print(
        f"| {site.name} | {size / 1e6:.2f} | {first:.0f} | {whole:.0f} | {median:.3f} | {slow:.2f} |",
        flush=True,
    )
    return list(answers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="held-out text in the sites' language")
    parser.add_argument("sites", type=Path, nargs="+")
    arguments = parser.parse_args()
    text = arguments.text.read_text("utf-8")
    texts = [text[end - 100 : end] for end in random.Random(0).choices(range(100, len(text)), k=QUERIES)]
    print("| Site | MB | First answer, ms | Whole model, ms | Query median, ms | Query p99, ms |")
    print("|---|---|---|---|---|---|")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        answers = [measure(browser, site, texts) for site in arguments.sites]
        browser.close()
    agreed = sum(all(one == each[0] for one in each) for each in zip(*answers, strict=True))
    print(f"\nAll sites gave the same suggestions for {agreed:,} of {QUERIES:,} queries.")


if __name__ == "__main__":
    main()
