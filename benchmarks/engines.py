"""Size, start-up and query time of sites in Chromium: build one with each engine, and name them all.

python -m benchmarks.engines TEXT SITE...
"""

import argparse
import random
import statistics
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.harness import chromium, isolated_page, percentile, print_heading, print_row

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
    starts = []
    for number in range(STARTS):
        with isolated_page(browser, site) as page:
            starts.append(page.evaluate(START))
            if number == 0:
                times, answers = page.evaluate(ASK, texts)
    size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
    first, whole = (statistics.median(column) for column in zip(*starts, strict=True))
    print_row(site.name, size / 1e6, first, whole, statistics.median(times), percentile(times, 99))
    return list(answers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="held-out text in the sites' language")
    parser.add_argument("sites", type=Path, nargs="+")
    arguments = parser.parse_args()
    text = arguments.text.read_text("utf-8")
    texts = [text[end - 100 : end] for end in random.Random(0).choices(range(100, len(text)), k=QUERIES)]
    print_heading("Site", "MB", "First answer, ms", "Whole model, ms", "Query median, ms", "Query p99, ms")
    with chromium() as browser:
        answers = [measure(browser, site, texts) for site in arguments.sites]
    agreed = sum(all(one == each[0] for one in each) for each in zip(*answers, strict=True))
    print(f"\nAll sites gave the same suggestions for {agreed:,} of {QUERIES:,} queries.")


if __name__ == "__main__":
    main()
