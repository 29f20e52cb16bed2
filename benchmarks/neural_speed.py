"""Time `predictor.suggest` on a site with a neural model, in Chromium, as a text is typed letter by letter.

python -m benchmarks.neural_speed SITE TEXT
"""

import argparse
from pathlib import Path

from benchmarks.harness import chromium, isolated_page, percentile, print_heading, print_row

DRAFT_LENGTH = 100_000

LOAD = """async () => {
  window.predictor = await (await import("./lafz.js")).load();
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
    print_row(case, len(times), percentile(times, 50), percentile(times, 95), float(max(times)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("text", type=Path, help="text in the site's language, of over 120,000 characters")
    parser.add_argument("--keys", type=int, default=10_000)
    arguments = parser.parse_args()
    text = arguments.text.read_text("utf-8")
    draft, typed = text[:DRAFT_LENGTH], text[DRAFT_LENGTH:][: arguments.keys]
    print_heading("Case", "Queries", "Median ms", "p95 ms", "Slowest ms")
    with chromium() as browser, isolated_page(browser, arguments.site) as page:
        page.evaluate(LOAD)
        for case, before in [("from an empty page", ""), ("after 100,000 characters", draft)]:
            timings = page.evaluate(TIME, [before, typed, list(range(len(typed)))])
            report(f"New word, {case}", [timing["ms"] for timing in timings if not timing["inWord"]])
            report(f"Further letter, {case}", [timing["ms"] for timing in timings if timing["inWord"]])
        jumps = page.evaluate(TIME, ["", draft, list(range(2_000, DRAFT_LENGTH, 2_437))])
        report("Caret moved far (runs in slices)", [timing["ms"] for timing in jumps])


if __name__ == "__main__":
    main()
