"""Time and peak memory of `lafz build` as the corpus grows, and on one very long line.

python benchmarks/scale.py FOLDER [--millions 12 120] [--line-megabytes 100]

The corpora are generated into FOLDER (about 5 MB for each million words), and kept for the next run.
"""

import argparse
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from generated_text import write_corpus

BYTES_A_WORD = 5.25


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_bytes: int
    summary: str


def generate(path: Path, words: int, line_end: str = "\n") -> Path:
    """In another process, because a build's peak memory starts from that of the process that launched it."""
    if not path.exists():
        partial = path.with_suffix(".partial")
        with ProcessPoolExecutor(1) as pool:
            pool.submit(write_corpus, partial, words, line_end=line_end).result()
        partial.rename(path)
    return path


def build(corpus: Path) -> Cost:
    command = [sys.executable, "-m", "lafz", "build", str(corpus), "-o", str(corpus.parent / "site")]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        summary = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"The build of {corpus} failed.")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak, summary.split("\n")[0])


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
    print("| Corpus | MB | Seconds | Times the first | CPU seconds | Peak memory, MB | Summary |")
    print("|---|---|---|---|---|---|---|")
    first = None
    for corpus in corpora:
        cost = build(corpus)
        first = first or cost
        print(
            f"| {corpus.stem} | {corpus.stat().st_size / 1e6:.0f} | {cost.seconds:.1f} "
            f"| {cost.seconds / first.seconds:.1f} | {cost.cpu_seconds:.1f} | {cost.peak_bytes / 1e6:.0f} "
            f"| {cost.summary} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
