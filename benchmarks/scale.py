"""Time and peak memory of `lafz build` as the corpus grows, and on one very long line.

python -m benchmarks.scale FOLDER [--millions 12 120] [--line-megabytes 100]

The corpora are generated into FOLDER (about 5 MB for each million words), and kept for the next run.
"""

import argparse
from pathlib import Path

from benchmarks.generated_text import write_corpus
from benchmarks.harness import LAFZ, cost_of, print_heading, print_row

BYTES_A_WORD = 5.25


def generate(path: Path, words: int, line_end: str = "\n") -> Path:
    if not path.exists():
        partial = path.with_suffix(".partial")
        write_corpus(partial, words, line_end=line_end)
        partial.rename(path)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--millions", type=int, nargs="*", default=[12, 120])
    parser.add_argument("--line-megabytes", type=int, default=100)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    corpora = [generate(arguments.folder / f"{size}M-words.txt", size * 10**6) for size in arguments.millions]
    if megabytes := arguments.line_megabytes:
        words = round(megabytes * 10**6 / BYTES_A_WORD)
        corpora.append(generate(arguments.folder / f"{megabytes}MB-line.txt", words, " "))
    print_heading("Corpus", "MB", "Seconds", "Times the first", "CPU seconds", "Peak MB")
    first = None
    for corpus in corpora:
        cost = cost_of(*LAFZ, "build", corpus, "-o", arguments.folder / "site")
        first = first or cost
        print_row(
            corpus.stem, corpus.stat().st_size / 1e6, cost.seconds, cost.seconds / first.seconds, *cost[1:]
        )


if __name__ == "__main__":
    main()
