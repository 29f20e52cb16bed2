"""Tajik text -> romanised words, cut as in Persian: китобҳоро is kitābhā rā, and китоби is kitāb+."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from lafz.vocalizer.ezafe import EDGE
from lafz.vocalizer.sentence import EZAFE_TOKEN
from lafz.vocalizer.training.rules import rule_file
from lafz.vocalizer.training.text import Text, number_lines
from lafz.vocalizer.words import FOREIGN, PAUSE, PAUSE_MARKS

STAND_INS = (EDGE, PAUSE, FOREIGN)
LONGEST_WORD = 30
TAJIK_LETTER = re.compile("[а-яА-Я]")

_TOKEN = re.compile(rf"\w+|[{re.escape(PAUSE_MARKS)}]")
_TAJIK_ONLY_COMMA = re.compile(r",(?= ?ки\b)")
# Before a pause a final и is no izafet, but ӣ typed without its macron.
_BARE_MACRON = re.compile(r"(?<=\w\w[^\Wкч])и(?=[.,;!?])")
_MISREAD_MACRON = re.compile("(?<=[^аеёиоуӯэюяъй])й(?![аеёиоуӯэюя])")


def romanise(word: str) -> str | None:
    """None for anything but a Tajik word."""
    letters = rule_file("rules")["romanisation"]
    word = word.translate(str.maketrans(rule_file("tajik")["legacy"]))
    if not 0 < len(word) <= LONGEST_WORD or not all(letter in letters for letter in word):
        return None
    return "y" * word.startswith("е") + "".join(letters[letter] for letter in _MISREAD_MACRON.sub("ӣ", word))


def read_tajik(lines: Iterable[str]) -> Text[str]:
    """A word that carries the izafet ends in EZAFE_TOKEN."""
    written = number_lines(map(_tokens, lines), "\n")
    romanised = [
        EDGE,
        *(PAUSE if token in PAUSE_MARKS else romanise(token) or FOREIGN for token in written.tokens[1:]),
    ]
    counts: Counter[str] = Counter()
    for word, count in zip(romanised, written.counts(), strict=True):
        counts[word] += count
    cutter = _Cutter(counts)
    return written.expanded([[word] if word in STAND_INS else cutter.cut(word) for word in romanised])


def _tokens(line: str) -> list[str]:
    line = _TAJIK_ONLY_COMMA.sub("", unicodedata.normalize("NFC", line).lower())
    return _TOKEN.findall(_BARE_MACRON.sub("ӣ", line))


class _Cutter:
    def __init__(self, counts: Counter[str]) -> None:
        self._counts = counts
        self._whole = frozenset(rule_file("tajik")["whole_words"].split())

    def cut(self, word: str) -> list[str]:
        if word in self._whole:
            return [word]
        if len(word) < 2 and word not in "uūe":
            return [FOREIGN]
        if word.endswith("i"):
            return [self._as_word(word[:-1]) + EZAFE_TOKEN] if len(word) > 2 else [FOREIGN]
        if word.endswith(("daast", "taast")):
            return [word[:-3], "ast"]
        for ending, enclitic in (("rā", "rā"), ("vu", "u"), ("yu", "u"), ("u", "u")):
            stem = word.removesuffix(ending)
            if stem != word and self._is_stem(stem, word):
                return [self._as_word(stem), enclitic]
        return [word]

    def _is_stem(self, stem: str, word: str) -> bool:
        """A word that takes the izafet or a plural, as саҳро and орзу do, has no enclitic."""
        counts = self._counts
        inflected = counts[word + "i"] + counts[word + "hā"]
        known = counts[self._as_word(stem)] + counts[stem + "i"]
        return (len(stem) > 1 or stem == "ū") and 3 * known >= counts[word] > 20 * inflected

    def _as_word(self, stem: str) -> str:
        """ӣ loses its macron before an ending."""
        return stem[:-1] + "ī" if stem.endswith("i") and stem not in self._whole else stem
