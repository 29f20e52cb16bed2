"""Generated corpora, and short ways to build and run."""

import os
import random
import subprocess
import sys
from itertools import accumulate

import lafz

LATIN = "etaoinshrdlucmfwypbgvk"


def generated_words(count, letters=LATIN, seed=0):
    chance = random.Random(seed)
    words = {}
    while len(words) < count:
        words["".join(chance.choices(letters, k=chance.randint(2, 3 + len(words).bit_length() // 2)))] = None
    return list(words)


def generated_text(length, *, words=None, seed=0, end="."):
    """About `length` words, a sentence a line. Frequencies follow Zipf, and words have favourite successors.

    Texts with another seed come from the same language, so they serve as held-out text.
    """
    words = words or generated_words(4000)
    chance = random.Random(seed)
    zipf = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    draws = iter(chance.choices(range(len(words)), cum_weights=zipf, k=length + 20))
    lines, written = [], 0
    while written < length:
        sentence = [next(draws)]
        for _ in range(chance.randint(3, 14)):
            drawn = next(draws)
            favourite = (sentence[-1] * 7 + sum(sentence[-2:]) % 2 + drawn % 3 + 1) % min(len(words), 400)
            sentence.append(favourite if chance.random() < 0.5 else drawn)
        lines.append(" ".join(words[word] for word in sentence) + end + "\n")
        written += len(sentence)
    return "".join(lines)


def run_node_tests(path, **environment):
    result = subprocess.run(
        ["node", "--test", path],
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert result.returncode == 0, result.stdout


def build_text(folder, text, **options):
    """Build a site from this text in `folder`, and return the site's path."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "corpus.txt").write_text(text, "utf-8")
    return lafz.build(folder / "corpus.txt", folder / "site", **options).path


def suggested(predictor, text, k=5):
    return [suggestion.word for suggestion in predictor.suggest(text, k)]


def run_lafz(*arguments, stdin="", cwd=None):
    command = [sys.executable, "-m", "lafz", *map(str, arguments)]
    return subprocess.run(command, input=stdin, cwd=cwd, capture_output=True, encoding="utf-8", check=False)


def open_blank(page, address):
    """Go to an empty page beside the site's own, where a test can `import("./lafz.js")` undisturbed."""
    page.route(
        address + "blank", lambda route: route.fulfill(content_type="text/html", body="<!doctype html>")
    )
    page.goto(address + "blank")
    page.unroute(address + "blank")
