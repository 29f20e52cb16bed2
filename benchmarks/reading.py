"""CPU time to read and clean a corpus, as plain text and saved in the other formats.

python -m benchmarks.reading CORPORA

CORPORA holds sindhi/train.txt.xz, english/train.txt.xz and wikipedia/enwiki-sample.xml.bz2.
"""

import argparse
import csv
import html
import json
import lzma
import tempfile
import textwrap
import time
from collections.abc import Iterator
from pathlib import Path

from lafz.corpus import CorpusReader
from lafz.options import ModelOptions, Source

SAMPLE_LINES = 40_000
RUNS = 3


def samples(corpora: Path, folder: Path) -> Iterator[Path]:
    for language in ("sindhi", "english"):
        path = folder / f"{language}.txt"
        path.write_bytes(lzma.decompress((corpora / language / "train.txt.xz").read_bytes()))
        yield path
    lines = path.read_text("utf-8").split("\n")[:SAMPLE_LINES]
    with (folder / "table.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(enumerate(lines))
    yield folder / "table.csv"
    for name, form in {
        "records.jsonl": lambda line: json.dumps({"text": line}) + "\n",
        "page.html": lambda line: f"<p>{html.escape(line)}</p>\n",
        "wrapped.txt": lambda line: textwrap.fill(line) + "\n\n",
        "notes.md": lambda line: line + "\n\n",
    }.items():
        (folder / name).write_text("".join(map(form, lines)), "utf-8")
        yield folder / name
    yield corpora / "wikipedia/enwiki-sample.xml.bz2"


def measure(path: Path) -> tuple[float, int]:
    """CPU seconds, and the bytes of text that came out."""
    source = Source(str(path))
    started = time.process_time()
    size = sum(map(len, CorpusReader(ModelOptions((source,))).read(source)))
    return time.process_time() - started, size


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path)
    arguments = parser.parse_args()
    print("| File | Text, MB | CPU seconds | MB a second |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for path in samples(arguments.corpora, Path(folder)):
            seconds, size = min(measure(path) for _ in range(RUNS))
            print(f"| {path.name} | {size / 1e6:.1f} | {seconds:.3f} | {size / 1e6 / seconds:.0f} |")


if __name__ == "__main__":
    main()
