"""The vocalizer's size, its speed on growing texts in Chromium and in Python, and whether the two agree.

python -m benchmarks.vocalizer_speed SITE PERSIAN_TEXT

Every run starts from a freshly loaded model, so no word is remembered from the run before.
The text is given as one line, which is the hardest case.
"""

import argparse
import time
from pathlib import Path

import lafz
from benchmarks.harness import chromium, isolated_page
from lafz.corpus import read_lines
from lafz.reader.index import files_of, find_entry

RUNS = [("marks", 1000), ("marks", 10_000), ("marks", 100_000), ("latin", 10_000), ("tajik", 10_000)]
IN_CHROMIUM = """async ([text, to]) => {
    const began = performance.now();
    const vocalizer = await (await import("./lafz.js")).loadVocalizer();
    const loaded = performance.now();
    const answer = vocalizer.vocalize(text, { to });
    return [answer, (loaded - began) / 1000, (performance.now() - loaded) / 1000];
}"""


def in_python(site: Path, text: str, to: str) -> tuple[str, float, float]:
    began = time.process_time()
    vocalizer = lafz.load_vocalizer(site)
    vocalizer.vocalize("و", to)
    loaded = time.process_time()
    return vocalizer.vocalize(text, to), loaded - began, time.process_time() - loaded


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("site", type=Path)
    parser.add_argument("text", type=Path)
    arguments = parser.parse_args()
    words = " ".join(read_lines(arguments.text)).split()
    print(f"{sum(file['bytes'] for file in files_of(find_entry(arguments.site, 'vocalizer'))):,} bytes")
    print("| Output | Words | Chromium: load, s | words a second | Python: load, s | words a second | Same |")
    print("|---|---|---|---|---|---|---|")
    with chromium() as browser:
        for to, most in RUNS:
            text, count = " ".join(words[:most]), min(most, len(words))
            with isolated_page(browser, arguments.site) as page:
                runs = [page.evaluate(IN_CHROMIUM, [text, to]), in_python(arguments.site, text, to)]
            figures = " | ".join(f"{load:.2f} | {count / seconds:,.0f}" for _, load, seconds in runs)
            print(f"| {to} | {count:,} | {figures} | {'yes' if runs[0][0] == runs[1][0] else 'NO'} |")


if __name__ == "__main__":
    main()
