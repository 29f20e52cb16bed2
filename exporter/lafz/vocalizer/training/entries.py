"""Weighted readings -> a lexicon's stored entries, and the costs of its affixes."""

import gzip
import math
from itertools import pairwise
from os.path import commonprefix
from typing import Any

from lafz.vocalizer.lexicon import COST_STEP, FIRST_CODE, Lexicon
from lafz.vocalizer.sounds import SoundTable
from lafz.vocalizer.training.iranian import nearly
from lafz.vocalizer.training.rules import rule_file, script
from lafz.vocalizer.training.weights import Tally, Weights

_MOST_READINGS = 4
_LEAST_SHARE = 0.004
_ALWAYS_LISTED = 4000
"""The commonest words keep their own costs, even where affixes could make them."""
_SHORTEST_CORRECTED = 4
_DEAREST_AFFIX = 60


def affix_costs(weights: Weights, rules: dict[str, Any]) -> None:
    """Set each affix's cost in one variety's `rules`, by the share of the words that it accounts for."""
    lexicon = Lexicon(script(), SoundTable(rules["sounds"]), {}, rules)
    for prefix in rules["prefixes"]:
        length, sounds = len(prefix["spelling"]), tuple(prefix["sounds"])
        found = sum(
            any(sounds + stem in readings for stem in weights.get(spelling[length:], ()))
            for spelling, readings in weights.items()
            if spelling.startswith(prefix["spelling"])
        )
        prefix["cost"] = _affix_cost(found, len(weights))
    for suffix in rules["suffixes"]:
        found = 0
        for spelling, readings in weights.items():
            if spelling.endswith(suffix["spelling"]):
                stem = spelling.removesuffix(suffix["spelling"]) + suffix["restores"]
                found += any(
                    lexicon.with_suffix(stem, sounds, suffix) in readings for sounds in weights.get(stem, ())
                )
        suffix["cost"] = _affix_cost(found, len(weights))


def all_entries(weights: Weights, rules: dict[str, Any]) -> dict[str, str]:
    table, total = SoundTable(rules["sounds"]), _total(weights)
    return {spelling: _entry(spelling, readings, total, table) for spelling, readings in weights.items()}


def needed_entries(weights: Weights, rules: dict[str, Any], by_rule_only: set[str]) -> dict[str, str]:
    """The commonest first, without the words that stems and affixes already give.

    A word in `by_rule_only` was converted from the other variety, and yields to a stem that nearly agrees.
    """
    table, total = SoundTable(rules["sounds"]), _total(weights)
    weights = weights | _lone_letters()
    ranked = sorted(weights, key=lambda spelling: -weights[spelling].total())
    common = set(ranked[:_ALWAYS_LISTED])
    entries: dict[str, str] = {}
    lexicon = Lexicon(script(), table, entries, rules)
    for spelling in sorted(ranked, key=len):
        readings = weights[spelling]
        best = readings.ranked()[0]
        derived = next((reading.sounds for reading in lexicon.derived(spelling)), ())
        if (
            spelling in by_rule_only
            and len(spelling) >= _SHORTEST_CORRECTED
            and nearly(derived) == nearly(best)
        ):
            readings = Tally({derived: readings.total()})
            best = derived
        # A look-up falls back on the merged spelling, whose entry would hide the derived reading.
        hidden = spelling != (merged := script().merge(spelling)) and merged in weights
        if derived != best or hidden or spelling in common:
            entries[spelling] = _entry(spelling, readings, total, table)
    return {spelling: entries[spelling] for spelling in ranked if spelling in entries}


def pack_entries(entries: dict[str, str], budget: int) -> bytes:
    """As many of the first entries as fit. `lexicon.read_entries` reads them."""
    kept = list(entries)
    while True:
        spellings = sorted(kept)
        shared = (len(commonprefix(pair)) for pair in pairwise(["", *spellings]))  # noqa: RUF071 (not paths)
        lines = [
            chr(FIRST_CODE + length) + spelling[length:]
            for length, spelling in zip(shared, spellings, strict=True)
        ]
        text = " ".join(lines) + "\n" + " ".join(entries[spelling] for spelling in spellings)
        data = gzip.compress(text.encode(), mtime=0)
        if len(data) <= budget:
            return data
        kept = kept[: int(len(kept) * 0.98 * budget / len(data))]


def _lone_letters() -> Weights:
    """A consonant by itself is an initial or a label, and gets no vowel. Only و and ز are words."""
    consonants = rule_file("rules")["consonants"]
    merged = {
        letter: script().merge(letter) for letter in rule_file("rules")["letters"] if letter not in "وز"
    }
    return {
        letter: Tally({(consonants[merged[letter]],): 1}) for letter in merged if merged[letter] in consonants
    }


def _entry(spelling: str, readings: Tally, total: float, table: SoundTable) -> str:
    codes = []
    for sounds in readings.ranked()[:_MOST_READINGS]:
        if readings[sounds] >= _LEAST_SHARE * readings.total():
            codes += [
                table.options[letter].index(sound)
                for letter, sound in zip(script().merge(spelling), sounds, strict=True)
            ]
            codes.append(round(_cost(readings[sounds] / total) / COST_STEP))
    return "".join(chr(FIRST_CODE + code) for code in codes)


def _total(weights: Weights) -> float:
    return sum(readings.total() for readings in weights.values())


def _affix_cost(found: int, words: int) -> int:
    return min(_cost((found + 1) / (words + 1)), _DEAREST_AFFIX)


def _cost(probability: float) -> int:
    return round(-10 * math.log(probability))
