"""A chosen reading -> Persian with marks, Latin or Cyrillic."""

import re
from typing import Any

from lafz.vocalizer.candidates import Candidate
from lafz.vocalizer.lexicon import ending
from lafz.vocalizer.script import HAMZA, KASRA, VOWEL_MARKS, Script, Word, has_any
from lafz.vocalizer.sounds import SoundTable

_LETTERS = re.compile("y[aāu]|.")


def with_marks(source: str, word: Word, candidate: Candidate, script: Script, table: SoundTable) -> str:
    """The source with nothing taken out, and with the marks that its writer left out."""
    parts = []
    letters = script.merge(word.spelling)
    for index, (letter, sound, given) in enumerate(zip(letters, candidate.sounds, word.marks, strict=True)):
        parts.append(source[word.ends[index - 1] if index else 0 : word.ends[index]])
        settled = given + VOWEL_MARKS if has_any(given, VOWEL_MARKS) else given
        parts.extend(mark for mark in table.marks(letter, sound) if mark not in settled)
    if candidate.ezafe and not word.ezafe:
        parts.append(HAMZA if ending(letters, candidate.sounds) == "H" else KASRA)
    return "".join(parts) + source[word.ends[-1] :]


class Orthography:
    """How one variety is written out in letters of its own."""

    def __init__(self, rules: dict[str, Any]) -> None:
        self._ezafe: dict[str, str] = rules["ezafe"]
        self._alphabet: dict[str, str] = rules["alphabet"]
        self._patterns = [(re.compile(pattern), replacement) for pattern, replacement in rules["orthography"]]
        self._enclitics = re.compile(rules["enclitics"])

    def spoken(self, word: Word, candidate: Candidate) -> str:
        """Its sounds, with the ezafe."""
        after_consonant = ending(word.spelling, candidate.sounds) == "C"
        ezafe = self._ezafe["consonant" if after_consonant else "vowel"]
        return "".join(candidate.sounds) + ezafe * candidate.ezafe

    def leans(self, before: str, spoken: str) -> bool:
        return bool(self._enclitics.search(f"{before} {spoken}"))

    def write(self, spoken: str, joined_to: str, goes_on: bool) -> str:
        """`joined_to` is the word before, if the two are written as one."""
        text = (joined_to and joined_to[-1] + "+") + spoken + "+" * goes_on
        for pattern, replacement in self._patterns:
            text = pattern.sub(replacement, text)
        text = text[2 if joined_to else 0 :].removesuffix("+")
        return _LETTERS.sub(lambda letters: self._alphabet.get(letters[0], letters[0]), text)
