"""All the readings of one word that its sentence may choose among."""

from typing import NamedTuple

from lafz.vocalizer.letters import LetterModel
from lafz.vocalizer.lexicon import Lexicon, ending
from lafz.vocalizer.script import BEFORE_GAP, Script, Word
from lafz.vocalizer.sounds import DISOBEYED, Reading, Sounds, SoundTable, cheapest

_MOST_READINGS = 5
_WIDEST_GAP = 90
_DERIVED_BESIDE_LISTED = 30
"""A derived reading costs at least this much more than the best listed one."""
_MENDED = 50
_GUESSED = 100


class Candidate(NamedTuple):
    sounds: Sounds
    cost: int
    ezafe: bool
    token: str
    """What the word model knows it as."""


def word_token(spelling: str, sounds: Sounds) -> str:
    """Words in -i are too many to learn one by one, and in Tajik only context tells their -ӣ from -е."""
    return "-" + sounds[-1] if len(spelling) > 3 and sounds[-1] in ("i", "ī", "e") else "".join(sounds)


class CandidateFinder:
    def __init__(self, script: Script, table: SoundTable, lexicon: Lexicon, letters: LetterModel) -> None:
        self._script = script
        self._table = table
        self._lexicon = lexicon
        self._letters = letters

    def candidates(self, word: Word) -> list[Candidate]:
        """The cheapest first; never empty."""
        found = [
            Candidate(sounds, cost, ezafe, word_token(word.spelling, sounds))
            for sounds, cost in self._readings(word.spelling, word.marks)
            for ezafe in _ezafe_choices(word, sounds)
        ]
        found = self._with_written_ezafe(word, found)
        found.sort(key=lambda candidate: candidate.cost)
        return [candidate for candidate in found if candidate.cost <= found[0].cost + _WIDEST_GAP]

    def _with_written_ezafe(self, word: Word, others: list[Candidate]) -> list[Candidate]:
        """After a vowel the ezafe is written as ی: دریای, خانه‌ی."""
        stem = word.spelling[:-1]
        if len(stem) < 2 or word.spelling[-1] != "ی" or word.ezafe is False:
            return others
        after_gap = stem[-1] == "ه" and BEFORE_GAP in word.marks[-2]
        if stem[-1] not in "او" and not after_gap:
            return others
        misfit = self._table.misfit("ی", "y", word.marks[-1])
        written = [
            Candidate((*sounds, "y"), cost + misfit, True, word_token(stem, sounds))
            for sounds, cost in self._readings(stem, word.marks[:-1])
            if ending(stem, sounds) in "VH"
        ]
        return written if written and after_gap and not misfit else written + others

    def _readings(self, spelling: str, marks: tuple[str, ...]) -> list[Reading]:
        letters = self._script.merge(spelling)
        listed, derived = self._lexicon.listed(spelling), self._lexicon.derived(spelling)
        extra = max(0, listed[0].cost + _DERIVED_BESIDE_LISTED - derived[0].cost) if listed and derived else 0
        readings = listed + [Reading(sounds, cost + extra) for sounds, cost in derived]
        if any(marks):
            readings = [self._held_to(marks, letters, reading) for reading in readings]
        if all(reading.cost >= DISOBEYED for reading in readings):
            readings += [Reading(sounds, cost + _GUESSED) for sounds, cost in self._guesses(letters, marks)]
        return cheapest(readings, _MOST_READINGS)

    def _guesses(self, letters: str, marks: tuple[str, ...]) -> list[Reading]:
        guesses = self._letters.guess(letters, marks)
        return [guess for guess in guesses if self._script.has_syllables(guess.sounds)] or guesses

    def _held_to(self, marks: tuple[str, ...], letters: str, reading: Reading) -> Reading:
        sounds = tuple(map(self._table.mended, letters, reading.sounds, marks))
        cost = reading.cost + _MENDED * (sounds != reading.sounds)
        return Reading(sounds, cost + sum(map(self._table.misfit, letters, sounds, marks)))


def _ezafe_choices(word: Word, sounds: Sounds) -> tuple[bool, ...]:
    if word.ezafe is not None:
        return (word.ezafe,)
    # After alef or a short vowel, an ezafe would have been written.
    barred = (
        len(sounds) == 1
        or word.spelling[-1] in "اآ"
        or sounds[-1].endswith(("a", "e", "o", "an", "en", "on"))
    )
    return (False,) if barred else (False, True)
