"""When two spellings are one search key, and what still tells them apart. Twin: web/engine/spelling.js."""

import codecs
import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from lafz.text.profile import Profile

CAPITAL = "^"
APOSTROPHE = "'"

Details = frozenset[tuple[int, str]]
"""The capitals, apostrophes and optional marks of a word, each with the number of its letter."""

# Soft hyphen, tatweel, direction marks, word joiner, variation selectors, byte-order mark.
_INVISIBLE = re.compile("[\xad\u061c\u0640\u200e\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
_EVERY_LANGUAGE = {"ς": "σ", "ß": "ss"}
_FIRST_CAPITAL = frozenset({(1, CAPITAL)})
_nfkc = partial(unicodedata.normalize, "NFKC")
_encode_utf16 = codecs.getencoder("utf-16-be")


def normalise(text: str) -> str:
    """NFKC, one kind of apostrophe, and nothing that only shapes or steers the text."""
    # Line by line, because one character that needs it sends a whole string down the slow path.
    composed = "\n".join(map(_nfkc, text.split("\n")))
    return _INVISIBLE.sub("", composed).replace("’", APOSTROPHE)


def key_order(key: str) -> bytes:
    """Search keys are sorted by UTF-16 code unit, as JavaScript compares strings."""
    return _encode_utf16(key, "surrogatepass")[0]


class Spelling:
    def __init__(self, profile: Profile) -> None:
        self._marks = profile.ignored
        self._unmatched = profile.ignored + profile.joiners + "\u200d"
        self._lower_special = _replacer({"İ": "i"} | profile.lowercase)
        self._fold_letters = _replacer(_EVERY_LANGUAGE | profile.folds | dict.fromkeys(self._unmatched, ""))
        self._details = lru_cache(1024)(self._find_details)

    def lower(self, text: str) -> str:
        return self._lower_special(text).lower()

    def fold(self, text: str) -> str:
        """The search key: "Isn’t" -> "isnt". Line breaks stay, so many words can be folded in one call."""
        return self._fold_letters(self.lower(normalise(text)))

    def details(self, word: str, *, at_start: bool = False) -> Details:
        """ "I'm" -> {(1, "^"), (1, "'")}. A sentence's first capital says nothing about the word."""
        return self._details(word) - _FIRST_CAPITAL if at_start else self._details(word)

    def _find_details(self, word: str) -> Details:
        found = set()
        letters = 0
        for character in word:
            if character not in self._unmatched:
                letters += 1
                if character != character.lower():
                    found.add((letters, CAPITAL))
            elif character == APOSTROPHE or character in self._marks:
                found.add((letters, character))
        return frozenset(found)

    def closest(self, typed: str, words: Sequence[str], *, at_start: bool) -> int:
        """Which of several words with one key was meant: the one written most alike, or else the first."""
        if typed in words and not at_start:
            return words.index(typed)
        wanted = self.details(typed, at_start=at_start)
        distances = [len(wanted ^ self.details(word, at_start=at_start)) for word in words]
        return distances.index(min(distances))


def _replacer(forms: dict[str, str]) -> Callable[[str], str]:
    """Few letters are replaced, so this is far quicker than `str.translate`."""
    return partial(re.compile(f"[{re.escape(''.join(forms))}]").sub, lambda letter: forms[letter[0]])
