"""The odds that a word carries the ezafe: a logistic model over the words on both sides of it."""

from array import array
from typing import Any

HASH_FACTOR = 1_000_003
REACH = 3
"""No feature looks further than this many words away."""
EDGE = "."
ATTRIBUTES = ("word", "class", "broad class", "last", "last two", "last three", "first two")

Attributes = tuple[int, ...]


def attributes(key: str, classes: dict[str, str], table_size: int) -> Attributes:
    """In the order of ATTRIBUTES. A word without a class is classed by its ending."""
    fine, broad = tuple(classes.get(key, "")) or ("-" + key[-2:], "-" + key[-1:])
    return tuple(
        _hash(text, table_size) for text in (key, fine, broad, key[-1:], key[-2:], key[-3:], key[:2])
    )


def _hash(text: str, table_size: int) -> int:
    value = 0
    for character in text:
        value = (value * HASH_FACTOR + ord(character)) % table_size
    return value


class EzafeModel:
    def __init__(self, description: dict[str, Any], weights: bytes) -> None:
        self._features: list[list[list[int]]] = description["features"]
        self._classes = {key: name for name, keys in description["classes"].items() for key in keys.split()}
        self._weights = array("b", weights)

    def attributes(self, key: str) -> Attributes:
        return attributes(key, self._classes, len(self._weights))

    def log_odds(self, words: list[Attributes]) -> list[int]:
        """For each word of a line, in tenths of a nat."""
        weights, size = self._weights, len(self._weights)
        edge = [self.attributes(EDGE)] * REACH
        padded = edge + words + edge
        odds = []
        for place in range(REACH, REACH + len(words)):
            total = 0
            for slot, feature in enumerate(self._features, start=1):
                for offset, attribute in feature:
                    slot = (slot * HASH_FACTOR + padded[place + offset][attribute]) % size
                total += weights[slot]
            odds.append(total)
        return odds
