"""What each stage of the vocalizer adds, with Tajik text alone and with the Iranian evidence.

python -m benchmarks.vocalizer_stages CORPORA SCORER [--split dev]

CORPORA holds tajik/*.xz, and in persian/: vowel-marked.txt.xz, text.txt.xz, wikipron.tsv.xz,
tajik-word-pairs.tsv.xz and reference-{iranian,tajik}-SPLIT.tsv. SCORER is a script that is called as
`SCORER REFERENCE -- COMMAND...` and prints JSON with "right".
"""

import argparse
import gzip
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from lafz.pack.packed import PackedModel
from lafz.vocalizer.costs import Costs
from lafz.vocalizer.ezafe import EDGE, EzafeModel
from lafz.vocalizer.letters import LetterModel
from lafz.vocalizer.model import Vocalizer
from lafz.vocalizer.script import PIECE
from lafz.vocalizer.sounds import SoundTable
from lafz.vocalizer.training.building import read_sources
from lafz.vocalizer.training.entries import all_entries
from lafz.vocalizer.training.learning import Knowledge, Lessons
from lafz.vocalizer.training.ngrams import letter_model, ngram_model
from lafz.vocalizer.training.packing import pack_vocalizer
from lafz.vocalizer.training.rules import VARIETIES, script
from lafz.vocalizer.training.text import Text
from lafz.vocalizer.variety import Variety
from lafz.vocalizer.writing import Orthography

Reader = Callable[[str], str]
SPACE = "_"
NO_AFFIXES = {"prefixes": [], "suffixes": [], "joints": []}


def costs_of(model: PackedModel, entry: dict | None = None) -> Costs:
    return Costs(entry or model.entry, lambda file: model.files[file["path"]])


def line_reader(read: Callable[[str], list[str]], own_rules: dict) -> Reader:
    """`read` gives the sounds of a line's merged letters, with SPACE between words."""
    orthography = Orthography(own_rules)

    def reader(line: str) -> str:
        pieces = filter(script().is_persian, PIECE.findall(line))
        letters = SPACE.join(script().merge(script().parse(piece).spelling) for piece in pieces)
        return " ".join(
            orthography.write(word, "", False) for word in re.split(SPACE, "".join(read(letters)))
        )

    return reader


def commonest_sounds(lessons: Lessons) -> Callable[[str], list[str]]:
    counts = defaultdict(Counter, {SPACE: Counter(SPACE)})
    for spelling, sounds in lessons.letter_examples():
        for letter, sound in zip(script().merge(spelling), sounds, strict=True):
            counts[letter][sound] += 1
    return lambda letters: [
        "".join(sound for sound, _ in counts[letter].most_common(1)) for letter in letters
    ]


def whole_strings(knowledge: Knowledge, lessons: Lessons, own_rules: dict) -> Callable[[str], list[str]]:
    """Letter pairs of the running text, in which a space is one more letter."""
    usual = {
        script().merge(spelling): sounds for spelling, sounds in reversed(list(lessons.letter_examples()))
    }
    words = Text(knowledge.contexts.keys, knowledge.contexts.words)
    states = [[*map(str.__add__, key, usual[key]), SPACE * 2] if key in usual else [] for key in words.tokens]
    model = ngram_model([words.expanded([[EDGE], *states[1:]])], 2, 1_000_000)
    letters = LetterModel(SoundTable(own_rules["sounds"] | {SPACE: {SPACE: ["", "", ""]}}), costs_of(model))
    return lambda line: list(letters.guess(line + SPACE, ("",) * (len(line) + 1))[0].sounds)


def stages(knowledge: Knowledge, packed: PackedModel, name: str) -> Iterator[tuple[str, Reader]]:
    rules = json.loads(gzip.decompress(packed.files[packed.entry["rules"]["path"]]))
    lessons, own = knowledge.lessons[name], rules[name]
    letters, words = (costs_of(packed, packed.entry[name][model]) for model in ("letters", "words"))
    entries = all_entries(lessons.weights, own)
    # One weight, just below zero: only an ezafe that is written is read.
    no_ezafe = EzafeModel({"features": [[[0, 0]]], "classes": {}}, b"\xff")

    def variety(entries: dict, letters: Costs, *, affixes: bool = False, pairs: bool = False) -> Reader:
        changed = rules | {
            name: own | {"word_weight": own["word_weight"] * pairs} | ({} if affixes else NO_AFFIXES)
        }
        changed |= {} if affixes else {"tied_by_space": "^$", "tied_by_zwnj": "^$"}
        return Variety(changed, name, entries, letters, words, no_ezafe).transcribe_line

    yield "Romanisation: each letter's commonest sound", line_reader(commonest_sounds(lessons), own)
    yield "Letter pairs, over whole strings", line_reader(whole_strings(knowledge, lessons, own), own)
    yield "Letter pairs, word by word", variety({}, costs_of(letter_model(lessons.letter_examples(), 2)))
    yield "Five letters of context", variety({}, letters)
    yield "Lexicon", variety(entries, letters)
    yield "Stems and affixes", variety(entries, letters, affixes=True)
    yield "Word pairs", variety(entries, letters, affixes=True, pairs=True)
    shipped = Vocalizer(packed.entry, lambda file: packed.files[file["path"]])
    yield "Ezafe model: the product", shipped.variety(name).transcribe_line


def score(reader: Reader, reference: Path, scorer: Path) -> float:
    lines = (line.split("\t")[0] for line in reference.read_text("utf-8").splitlines())
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as answers:
        answers.writelines(reader(line) + "\n" for line in lines)
        answers.flush()
        command = [sys.executable, scorer, reference, "--", "cat", answers.name]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)["right"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("scorer", type=Path)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    arguments = parser.parse_args()
    tajik, persian = sorted((arguments.corpora / "tajik").glob("*.xz")), arguments.corpora / "persian"
    marked = [persian / "vowel-marked.txt.xz", persian / "text.txt.xz"]
    lexicons = [persian / "wikipron.tsv.xz", persian / "tajik-word-pairs.tsv.xz"]
    rows = defaultdict(list)
    for evidence in (([], []), (marked, lexicons)):
        knowledge = read_sources(tajik, *evidence)
        packed = pack_vocalizer(knowledge)
        for name in VARIETIES:
            for stage, reader in stages(knowledge, packed, name):
                reference = persian / f"reference-{name}-{arguments.split}.tsv"
                rows[stage].append(f"{score(reader, reference, arguments.scorer):.2f}")
        print(f"{'With' if any(evidence) else 'Without'} Iranian evidence: {packed.size:,} bytes")
    print("| Stage | Tajik alone: Iranian | Tajik | With Iranian evidence: Iranian | Tajik |")
    print("|---|---|---|---|---|")
    for stage, figures in rows.items():
        print(f"| {stage} | {' | '.join(figures)} |")


if __name__ == "__main__":
    main()
