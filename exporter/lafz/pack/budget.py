"""Find how many words and n-grams just fit a model's bytes."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

import numpy as np

from lafz.arrays import Floats
from lafz.ngram.prune import RankedPart
from lafz.pack import binary
from lafz.text.vocabulary import Vocabulary

Result = TypeVar("Result")

KEEP_ALL = 0.0
KEEP_NONE = np.inf
BYTES_AN_NGRAM = 1.36
"""A first guess."""
_HEADER_BYTES = 5_000
_VOCABULARY_SHARE = 0.3
_MOST_VOCABULARY_SHARE = 0.75
_AIM = 0.99
_CLOSE_ENOUGH = 0.975
_MOST_TRIES = 10
_DROPPED_BITS = 14
"""Of a 32-bit float, whose other bits then number the classes of a histogram, in order."""


def words_that_fit(vocabulary: Vocabulary, budget: int, most_ngrams: int) -> int:
    """How many of the commonest words to keep. They exceed their share where n-grams leave room."""
    budget -= _HEADER_BYTES
    room = max(_VOCABULARY_SHARE * budget, _MOST_VOCABULARY_SHARE * budget - BYTES_AN_NGRAM * most_ngrams)
    size = min(len(vocabulary), int(room))
    if len("".join(vocabulary.words).encode()) + 4 * size <= room:
        return size
    while (taken := len(binary.words_file(vocabulary.head(size), vocabulary.counts[:size]))) > room:
        size = int(size * _CLOSE_ENOUGH * room / taken)
    return size


class WorthHistogram:
    """Turns a number of n-grams to keep into the least worth that keeps about so many."""

    def __init__(self, parts: Iterable[RankedPart]) -> None:
        counts = np.zeros(1 << (32 - _DROPPED_BITS), np.int64)
        for part in parts:
            for worth in part.worth:
                np.add.at(counts, worth.view(np.uint32) >> _DROPPED_BITS, 1)
        positive = counts[: len(counts) // 2]
        self._at_least = np.cumsum(positive[::-1])[::-1]
        self.total = int(self._at_least[0])

    def least_worth(self, kept: float) -> float:
        if kept >= self.total:
            return KEEP_ALL
        if kept < 1:
            return KEEP_NONE
        first_class = np.count_nonzero(self._at_least > kept)
        bound: Floats = np.array([first_class << _DROPPED_BITS], np.uint32).view(np.float32)
        return float(bound[0])


class _Try(NamedTuple):
    kept: float
    size: int


def fit(histogram: WorthHistogram, room: int, attempt: Callable[[float], tuple[int, Result]]) -> Result:
    """The fullest attempt that takes at most `room` bytes, or else the one that keeps nothing.

    `attempt` prunes at a least worth, and returns the bytes taken and its result. Bytes grow almost
    in step with n-grams, so a line through the nearest tries on either side settles in a step or two.
    """
    under, over = _Try(0, 0), None
    best: tuple[Result] | None = None
    kept = _AIM * room / BYTES_AN_NGRAM
    for _ in range(_MOST_TRIES):
        kept = min(kept, histogram.total)
        size, result = attempt(histogram.least_worth(kept))
        if size > room:
            over = _Try(kept, size)
        elif kept == histogram.total or size >= _CLOSE_ENOUGH * room:
            return result
        else:
            under, best = _Try(kept, size), (result,)
        low, high = (under, over) if over else (_Try(0, 0), under)
        kept = low.kept + (high.kept - low.kept) * (_AIM * room - low.size) / max(high.size - low.size, 1)
    return best[0] if best else attempt(KEEP_NONE)[1]
