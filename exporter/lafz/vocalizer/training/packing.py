"""What was learned -> the vocalizer's files and its entry in the site's index."""

import gzip
from collections.abc import Sequence
from typing import Any

import orjson

from lafz.pack.packed import PackedModel
from lafz.progress import Progress, silent
from lafz.vocalizer.training.entries import affix_costs, needed_entries, pack_entries
from lafz.vocalizer.training.ezafe import train_ezafe
from lafz.vocalizer.training.learning import Knowledge, Lessons
from lafz.vocalizer.training.ngrams import NAME, letter_model, word_model
from lafz.vocalizer.training.rules import VARIETIES, travelling_rules

MOST_BYTES = 2_950_000
_ENTRY_BYTES = 1000
"""Room for the index to name the lexicons."""


def pack_vocalizer(
    knowledge: Knowledge, credits: Sequence[str] = (), progress: Progress = silent
) -> PackedModel:
    entry = {
        "name": NAME,
        "kind": "vocalizer",
        "title": "Persian vowels",
        "language": "fa",
        "direction": "rtl",
    }
    packed = PackedModel({**entry, "credits": list(credits)}, {})
    rules = travelling_rules()
    progress("Learning the ezafe", 0, None)
    rules["ezafe"], weights = train_ezafe(knowledge.contexts)
    packed.entry["ezafe"] = packed.add_file("ezafe", ".bin", gzip.compress(weights, mtime=0))
    for done, variety in enumerate(VARIETIES):
        progress("Counting", done, len(VARIETIES))
        packed.entry[variety] = _add_ngram_models(packed, knowledge.lessons[variety])
        affix_costs(knowledge.lessons[variety].weights, rules[variety])
    packed.entry["rules"] = packed.add_file("rules", ".bin", gzip.compress(orjson.dumps(rules), mtime=0))
    for done, variety in enumerate(VARIETIES):
        progress("Packing", done, len(VARIETIES))
        lessons = knowledge.lessons[variety]
        entries = needed_entries(lessons.weights, rules[variety], lessons.by_rule_only)
        room = (MOST_BYTES - _ENTRY_BYTES - packed.size) // (len(VARIETIES) - done)
        packed.entry[variety]["lexicon"] = packed.add_file(
            f"{variety}-lexicon", ".bin", pack_entries(entries, room)
        )
    return packed


def _add_ngram_models(packed: PackedModel, lessons: Lessons) -> dict[str, Any]:
    models = {"letters": letter_model(lessons.letter_examples()), "words": word_model(lessons.texts)}
    for model in models.values():
        packed.files |= model.files
    return {name: model.entry for name, model in models.items()}
