"""A model's words, and the index that finds them by search key. Twin: web/engine/vocabulary.js."""

from bisect import bisect_left
from typing import NamedTuple

from lafz.text.spelling import Spelling, key_order
from lafz.text.tokens import BREAK, BREAK_ID, FIRST_WORD_ID, UNKNOWN, UNKNOWN_ID

_PAST_EVERY_KEY = b"\xff\xff"


class WordList(NamedTuple):
    """What a file holds of the vocabulary."""

    words: list[str]
    """In key order, without UNKNOWN and BREAK."""
    counts: list[int]
    """In key order."""
    hidden: list[int]
    """By word id."""
    costs: list[int]
    """By word id."""


def ids_to_places(counts: list[int]) -> list[int]:
    """Ids go by falling count, and equal counts stay in key order."""
    return sorted(range(len(counts)), key=counts.__getitem__, reverse=True)


class Vocabulary:
    """A word's place is its position in key order, so the words that share a prefix have a run of places."""

    def __init__(self, listed: WordList, spelling: Spelling) -> None:
        places = ids_to_places(listed.counts)
        self.words = [UNKNOWN, BREAK, *map(listed.words.__getitem__, places)]
        self.counts = [0, 0, *map(listed.counts.__getitem__, places)]
        self.hidden = listed.hidden
        self.costs = listed.costs
        self.place = [-1] * FIRST_WORD_ID + places
        self.at_place = [0] * len(places)
        for word, place in enumerate(places, FIRST_WORD_ID):
            self.at_place[place] = word
        self._spelling = spelling
        self._keys: list[bytes | None] = [None] * len(self.words)

    def __len__(self) -> int:
        return len(self.words)

    def span(self, key: str) -> tuple[int, int]:
        """The places of the words whose key starts with this one."""
        start = bisect_left(self.at_place, key_order(key), key=self._key)
        return start, bisect_left(self.at_place, key_order(key) + _PAST_EVERY_KEY, start, key=self._key)

    def alike(self, token: str) -> list[int]:
        """The words with this token's key, the most frequent first."""
        key = key_order(self._spelling.fold(token))
        start = end = bisect_left(self.at_place, key, key=self._key)
        while end < len(self.at_place) and self._key(self.at_place[end]) == key:
            end += 1
        return sorted(self.at_place[start:end])

    def find(self, token: str, at_start: bool = False) -> int:
        """The id of the word that was meant, or UNKNOWN_ID."""
        if token == BREAK:
            return BREAK_ID
        alike = self.alike(token)
        if len(alike) < 2:
            return alike[0] if alike else UNKNOWN_ID
        return alike[self._spelling.closest(token, [self.words[word] for word in alike], at_start=at_start)]

    def _key(self, word: int) -> bytes:
        key = self._keys[word]
        if key is None:
            key = self._keys[word] = key_order(self._spelling.fold(self.words[word]))
        return key
