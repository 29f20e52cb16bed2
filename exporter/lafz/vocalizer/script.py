"""Persian writing: a word's letters, and what its writer's marks say of each."""

import re
from typing import Any, NamedTuple

FATHATAN, DAMMATAN, KASRATAN, FATHA, DAMMA, KASRA, SHADDA, SUKUN = map(chr, range(0x64B, 0x653))
HAMZA, DAGGER_ALEF, ZWNJ = "\u0654", "\u0670", "\u200c"
VOWEL_MARKS = FATHATAN + DAMMATAN + KASRATAN + FATHA + DAMMA + KASRA + SUKUN
MARKS = VOWEL_MARKS + SHADDA + HAMZA + DAGGER_ALEF

# Gaps inside a word say something of the letters beside them, so they count as marks too.
BEFORE_GAP, AFTER_GAP, NO_GAP = ">", "<", "="
INSISTED = "!"
"""Beside a kasra that must be heard, even in Tajik, which often has a for Iranian e."""

_MADDA = "\u0653"
_LETTER = (
    "\u0620-\u063f\u0641-\u064a\u066e\u066f\u0671-\u06d3\u06d5\u06fa-\u06ff"
    "\u0750-\u077f\ufb50-\ufd3d\ufe80-\ufefc"
)
_UNSPOKEN = "\u0640\u200d\u064b-\u065f\u0670"
PIECE = re.compile(f"[{_LETTER}](?:[{_LETTER}{_UNSPOKEN}]|{ZWNJ}(?=[\u064b-\u0652]))*")
"""A run of Arabic-script letters with their marks."""
_IS_LETTER = re.compile(f"[{_LETTER}]").match


class Word(NamedTuple):
    spelling: str
    """Its letters alone, each in its usual form."""
    marks: tuple[str, ...]
    """By letter: what the writer put on it."""
    ends: tuple[int, ...]
    """By letter: where in the source a mark for it goes."""
    ezafe: bool | None
    """None where the writer did not say."""


def has_any(text: str, characters: str) -> bool:
    return any(character in characters for character in text)


def without_vowels(word: Word) -> Word:
    return word._replace(marks=tuple(_without(given, VOWEL_MARKS) for given in word.marks))


def marked_for_tajik(word: Word, iranian: tuple[str, ...], is_usual: bool) -> Word:
    """Iranian ow is Tajik av. A kasra may be Tajik a in a usual reading, and by rule before ه and ی."""
    marks = list(word.marks)
    for index, (letter, sound) in enumerate(zip(word.spelling[1:], iranian[1:], strict=True)):
        if letter == "و" and sound in ("w", ""):
            marks[index] = marks[index].replace(DAMMA, FATHA if sound else "")
        if KASRA in marks[index] and not is_usual and letter not in "هی":
            marks[index] += INSISTED
    return word._replace(marks=tuple(marks))


def _without(text: str, characters: str) -> str:
    return "".join(character for character in text if character not in characters)


class Script:
    def __init__(self, rules: dict[str, Any]) -> None:
        self._folds: dict[str, str] = rules["folds"]
        self._merged = str.maketrans(rules["merged"])
        self._unpronounceable = re.compile(rules["unpronounceable"])

    def has_syllables(self, sounds: tuple[str, ...]) -> bool:
        return not self._unpronounceable.search("".join(sounds))

    def is_persian(self, piece: str) -> bool:
        return all(character in self._folds or not _IS_LETTER(character) for character in piece)

    def merge(self, spelling: str) -> str:
        """With one letter for all those that sound alike."""
        return spelling.translate(self._merged)

    def context_key(self, word: Word) -> str:
        """The merged spelling, keeping the one gap that tells نامه‌ای from نام‌های."""
        key = self.merge(word.spelling)
        return key[:-2] + ZWNJ + key[-2:] if key.endswith("های") and AFTER_GAP in word.marks[-2] else key

    def parse(self, source: str) -> Word:
        """`source` is Persian pieces, and the gaps between them."""
        letters, marks, ends = self._letters(source)
        for index, letter in enumerate(letters[1:]):
            before_long_alef = letter == "ا" and not has_any(marks[index + 1], AFTER_GAP + HAMZA + SUKUN)
            if before_long_alef and has_any(marks[index], FATHATAN + FATHA):
                # Here a fatha only announces the long vowel, and a tanwin belongs to the alef.
                marks[index + 1] += FATHATAN * (FATHATAN in marks[index])
                marks[index] = _without(marks[index], FATHATAN + FATHA) + SUKUN
            if letters[index] == "ه" and BEFORE_GAP not in marks[index]:
                marks[index] += NO_GAP
        ezafe = False if SUKUN in marks[-1] else None
        ezafe_marks = KASRA + HAMZA if letters[-1] in "هی" else KASRA
        if len(letters) > 1 and has_any(marks[-1], ezafe_marks):
            ezafe = True
            marks[-1] = _without(marks[-1], ezafe_marks) + SUKUN
        return Word("".join(letters).replace("ئی", "یی"), tuple(marks), tuple(ends), ezafe)

    def _letters(self, source: str) -> tuple[list[str], list[str], list[int]]:
        letters: list[str] = []
        marks: list[str] = []
        ends: list[int] = []
        in_gap = False
        for end, character in enumerate(source, start=1):
            for part in self._folds.get(character, character):
                if part in self._folds:
                    if in_gap:
                        marks[-1] += BEFORE_GAP
                    letters.append(part)
                    marks.append(AFTER_GAP * in_gap)
                    ends.append(end)
                    in_gap = False
                elif part in MARKS:
                    marks[-1] += "" if part in marks[-1] else part
                    ends[-1] = end
                elif part == _MADDA and letters[-1] == "ا":
                    letters[-1], ends[-1] = "آ", end
                elif part in (" ", ZWNJ):
                    in_gap = True
        return letters, marks, ends
