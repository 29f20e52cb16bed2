"""The sounds that each letter may have in one variety, and how well each fits the writer's marks."""

import re
from typing import NamedTuple

from lafz.vocalizer.script import SHADDA

# All costs are whole tenths of a nat, so that Python and JavaScript break ties alike.
TOLERATED = 50
DISOBEYED = 2000

_LAST_CONSONANT = re.compile("([^aeiou])\\1?(?=[aeo]?$)")
_SHORT_VOWEL = re.compile("(?<=.)[aeiou]$")

Sounds = tuple[str, ...]
"""One for each letter of a word."""


class Reading(NamedTuple):
    sounds: Sounds
    cost: int


class SoundTable:
    def __init__(self, table: dict[str, dict[str, list[str]]]) -> None:
        """By letter and sound: the marks that spell it, those it fits, and those it tolerates."""
        self._table = table
        self.options = {letter: list(sounds) for letter, sounds in table.items()}

    def marks(self, letter: str, sound: str) -> str:
        return self._table[letter][sound][0]

    def mended(self, letter: str, sound: str, marks: str) -> str:
        """Doubled, or with another short vowel, if that obeys the marks: the rest of a word can stay."""
        if self.misfit(letter, sound, marks) < DISOBEYED:
            return sound
        form = _LAST_CONSONANT.sub(r"\1\1", sound) if SHADDA in marks else sound
        forms = (form, *(_SHORT_VOWEL.sub(vowel, form) for vowel in "aiueo"))
        possible = (other for other in forms if other in self._table[letter])
        return next((other for other in possible if self.misfit(letter, other, marks) < DISOBEYED), sound)

    def misfit(self, letter: str, sound: str, marks: str) -> int:
        _, fits, tolerates = self._table[letter][sound]
        return sum(TOLERATED if mark in tolerates else DISOBEYED for mark in marks if mark not in fits)


def cheapest(readings: list[Reading], most: int) -> list[Reading]:
    """Each distinct reading at its least cost, the cheapest first."""
    costs: dict[Sounds, int] = {}
    for sounds, cost in sorted(readings, key=lambda reading: reading.cost):
        costs.setdefault(sounds, cost)
    return [Reading(*item) for item in costs.items()][:most]
