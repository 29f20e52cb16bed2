"""Can a little chat steer a lot of news? Builds each way of combining them, and scores it on held-out chat.

python -m benchmarks.adaptation CORPORA SCORER

CORPORA holds english/train.txt.xz, english/chat-train.txt.xz and english/chat-test.txt. SCORER is a script
that is called as `SCORER TEST --words N -- COMMAND...` and prints JSON with top-1, top-3, top-5 and saved-3.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from itertools import accumulate
from pathlib import Path

import lafz
from lafz.corpus import read_lines
from lafz.options import Source

CHAT_WORDS = 100_000
TUNING_SHARE = 0.1
MEASURES = ("top-1", "top-3", "top-5", "saved-3")


def first_words(path: Path, words: int) -> list[str]:
    lines = list(read_lines(path))
    totals = accumulate(len(line.split()) for line in lines)
    return [line for line, total in zip(lines, totals, strict=True) if total <= words]


def write(path: Path, lines: list[str]) -> str:
    path.write_text("".join(line + "\n" for line in lines), "utf-8")
    return str(path)


def recipes(english: Path, folder: Path) -> dict[str, dict]:
    """The arguments of each build. None sees more chat than the first 100,000 words."""
    general, lines = str(english / "train.txt.xz"), first_words(english / "chat-train.txt.xz", CHAT_WORDS)
    cut = round(len(lines) * (1 - TUNING_SHARE))
    chat = write(folder / "chat.txt", lines)
    most, sample = write(folder / "most.txt", lines[:cut]), write(folder / "sample.txt", lines[cut:])
    return {
        "General text alone": {"corpus": general},
        "Chat alone": {"corpus": chat},
        "Concatenated": {"corpus": [general, chat]},
        "Equal weights": {"corpus": [Source(general, 1), Source(chat, 1)]},
        "Tuned on a tenth of the chat": {"corpus": [general, most], "tune_on": sample},
    }


def score(scorer: Path, test: Path, site: Path, words: int) -> dict[str, float]:
    predict = [sys.executable, "-m", "lafz", "predict", str(site), "--json"]
    command = [sys.executable, str(scorer), str(test), "--words", str(words), "--", *predict]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("scorer", type=Path)
    parser.add_argument("--words", type=int, default=20_000)
    arguments = parser.parse_args()
    english = arguments.corpora / "english"
    print("| Model | " + " | ".join(MEASURES) + " | Weights |\n" + "|---" * (len(MEASURES) + 2) + "|")
    with tempfile.TemporaryDirectory() as folder:
        for name, recipe in recipes(english, Path(folder)).items():
            built = lafz.build(output=Path(folder) / "site", language="en", **recipe)
            scores = score(arguments.scorer, english / "chat-test.txt", built.path, arguments.words)
            weights = [note for note in built.models[0].notes if note.startswith("Weights")]
            shares = " : ".join(part.split()[-1] for note in weights for part in note.split(", "))
            print(f"| {name} | {' | '.join(f'{scores[m]:.2f}' for m in MEASURES)} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
