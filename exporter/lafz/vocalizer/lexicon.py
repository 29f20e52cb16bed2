"""Known words, and the words that stems and affixes make of them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import Any

from lafz.vocalizer.script import Script
from lafz.vocalizer.sounds import Reading, Sounds, SoundTable, cheapest

FIRST_CODE = 35
"""A stored reading is one character for each letter's sound, then one for its cost, counted from here."""
COST_STEP = 5

_MOST_READINGS = 6
_MOST_AFFIXES = 3
_SHORTEST_STEM = 2
_SHORTEST_COMPOUND_PART = 3
_LONGEST_DERIVED = 24


def read_entries(text: str) -> dict[str, str]:
    """A line of spellings, then one of readings. A spelling starts with how much of the last it repeats."""
    spellings, readings = (line.split(" ") for line in text.split("\n"))
    entries = {}
    spelling = ""
    for stored, entry in zip(spellings, readings, strict=True):
        spelling = spelling[: ord(stored[0]) - FIRST_CODE] + stored[1:]
        entries[spelling] = entry
    return entries


def ending(spelling: str, sounds: Sounds) -> str:
    """A stem ends in a consonant (C), a long vowel (V), a vowel ی (I), Tajik -е (E) or a silent ه (H)."""
    letter, sound = spelling[-1], sounds[-1]
    if letter == "ه" and not sound:
        return "H"
    if letter == "ی" and sound in ("i", "ī", "e"):
        return "E" if sound == "e" else "I"
    if sound.endswith(("ā", "u", "ū")) or (letter == "و" and sound in ("", "o")):
        return "V"
    return "C" if sound and sound != "an" and sound[-1] not in "aeiīoē" else "-"


class Lexicon:
    def __init__(
        self, script: Script, table: SoundTable, entries: dict[str, str], affixes: dict[str, Any]
    ) -> None:
        self._script = script
        self._table = table
        self._entries = entries
        self._prefixes = affixes["prefixes"]
        self._joints = affixes["joints"]
        self._suffixes_by_last_letter: dict[str, list[dict[str, Any]]] = defaultdict(list)
        for suffix in affixes["suffixes"]:
            self._suffixes_by_last_letter[suffix["spelling"][-1]].append(suffix)

    def listed(self, spelling: str) -> list[Reading]:
        """Under this very spelling, or else under the one that Tajik alone would suggest."""
        letters = self._script.merge(spelling)
        entry = self._entries.get(spelling) or self._entries.get(letters, "")
        readings = []
        for start in range(0, len(entry), len(letters) + 1):
            *codes, steps = (ord(code) - FIRST_CODE for code in entry[start : start + len(letters) + 1])
            sounds = tuple(
                self._table.options[letter][code] for letter, code in zip(letters, codes, strict=True)
            )
            readings.append(Reading(sounds, steps * COST_STEP))
        return readings

    def derived(self, spelling: str, affixes_left: int = _MOST_AFFIXES) -> list[Reading]:
        if not affixes_left or len(spelling) > _LONGEST_DERIVED:
            return []
        readings = self._suffixed(spelling, affixes_left - 1) + self._prefixed(spelling, affixes_left - 1)
        return cheapest([*readings, *self._compounds(spelling)], _MOST_READINGS)

    def _stems(self, spelling: str, affixes_left: int) -> list[Reading]:
        if len(spelling) < _SHORTEST_STEM:
            return []
        return self.listed(spelling) or self.derived(spelling, affixes_left)

    def _prefixed(self, spelling: str, affixes_left: int) -> list[Reading]:
        return [
            Reading((*prefix["sounds"], *sounds), cost + prefix["cost"])
            for prefix in self._prefixes
            if spelling.startswith(prefix["spelling"])
            for sounds, cost in self._stems(spelling[len(prefix["spelling"]) :], affixes_left)
        ]

    def _suffixed(self, spelling: str, affixes_left: int) -> list[Reading]:
        readings = []
        stems: dict[str, list[Reading]] = {}
        for suffix in self._suffixes_by_last_letter[spelling[-1]]:
            if spelling.endswith(suffix["spelling"]):
                stem = spelling[: -len(suffix["spelling"])] + suffix["restores"]
                if stem not in stems:
                    stems[stem] = self._stems(stem, affixes_left)
                for sounds, cost in stems[stem]:
                    if joined := self.with_suffix(stem, sounds, suffix):
                        readings.append(Reading(joined, cost + suffix["cost"]))
        return readings

    def with_suffix(self, stem: str, sounds: Sounds, suffix: dict[str, Any]) -> Sounds | None:
        """None where the suffix cannot follow this stem."""
        last = sounds[-1] + suffix["link"]
        if ending(stem, sounds) not in suffix["after"]:
            return None
        if last not in self._table.options[self._script.merge(stem[-1])]:
            return None
        return (*sounds[:-1], *([] if suffix["restores"] else [last]), *suffix["sounds"])

    def _compounds(self, spelling: str) -> Iterator[Reading]:
        """Two known words, side by side or with a joint between them, as in حجت‌الاسلام."""
        for cut in range(_SHORTEST_COMPOUND_PART, len(spelling) - _SHORTEST_COMPOUND_PART + 1):
            for left, joint in product(self.listed(spelling[:cut])[:1], self._joints):
                if spelling.startswith(joint["spelling"], cut):
                    start = self.with_suffix(spelling[:cut], left.sounds, joint)
                    rights = self.listed(spelling[cut + len(joint["spelling"]) :])
                    if start and rights:
                        yield Reading(
                            start + rights[0].sounds, (left.cost + rights[0].cost) // 2 + joint["cost"]
                        )
