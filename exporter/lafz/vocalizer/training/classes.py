"""Word classes: words that keep the same company fall together, much as parts of speech do."""

import numpy as np

from lafz.arrays import Floats, Ints
from lafz.vocalizer.training.contexts import UNKNOWN, Contexts

_MOST_WORDS = 24_000
_LEAST_COUNT = 8
_PERSIAN_WEIGHT = 3
_FINE, _BROAD = 160, 32
_ROUNDS = 18
_ENDINGS = 97
_FIRST_NAME = 0x100


def find_classes(contexts: Contexts) -> dict[str, str]:
    """For each common word, two characters: its class, and its class in a broader scheme."""
    weights = np.where(contexts.is_persian, _PERSIAN_WEIGHT, 1)
    counts = np.bincount(contexts.words, weights, len(contexts.keys))
    common = np.argsort(-counts, kind="stable")[: min(_MOST_WORDS, np.count_nonzero(counts >= _LEAST_COUNT))]
    keys = [contexts.keys[word] for word in common]
    # All the rare words share one row, after the common ones.
    row_of = np.full(len(counts), len(keys))
    row_of[common] = np.arange(len(keys))
    company = _Company(row_of[contexts.words], contexts.ezafe, weights, [*keys, ""])
    fine, broad = company.cluster(_FINE), company.cluster(_BROAD)
    return {key: chr(_FIRST_NAME + fine[row]) + chr(_FIRST_NAME + broad[row]) for row, key in enumerate(keys)}


class _Company:
    def __init__(self, rows: Ints, ezafe: Ints, weights: Ints, keys: list[str]) -> None:
        self._size = len(keys)
        pairs, pair_of = np.unique(rows[:-1] * self._size + rows[1:], return_inverse=True)
        self._left, self._right = np.divmod(pairs, self._size)
        # The root keeps one much-repeated phrase from deciding a word's class.
        self._strength = np.sqrt(np.bincount(pair_of, weights[1:]))
        self._endings = np.array([int.from_bytes(key[-2:].encode()) % _ENDINGS for key in keys])
        known = ezafe[:-1] != UNKNOWN
        self._fixed = [
            self._table(rows[:-1][known], ezafe[:-1][known], 2, None),
            self._table(rows[1:][known], ezafe[:-1][known], 2, None),
            self._table(np.arange(self._size), self._endings, _ENDINGS, None),
        ]

    def cluster(self, count: int) -> Ints:
        """K-means by likelihood: each word moves to the class whose neighbours best predict its own."""
        rows = np.arange(self._size)
        classes = np.where(rows < count, rows, self._endings % count)
        for number in range(_ROUNDS):
            tables = [
                self._table(self._left, classes[self._right], count, self._strength),
                self._table(self._right, classes[self._left], count, self._strength),
                *self._fixed,
            ]
            members = np.eye(count, dtype=np.float32)[classes].T
            fit = np.sum([table @ _log_shares(members @ _damped(table)).T for table in tables], axis=0)
            # Moving every word at once makes classes swap for ever.
            classes = np.where(rows % 3 == number % 3, classes, fit.argmax(axis=1))
        return classes

    def _table(self, rows: Ints, columns: Ints, width: int, weights: Floats | None) -> Floats:
        counts = np.bincount(rows * width + columns, weights, self._size * width)
        return counts.reshape(self._size, width).astype(np.float32)


def _damped(table: Floats) -> Floats:
    damped: Floats = table / np.sqrt(table.sum(axis=1, keepdims=True) + 1)
    return damped


def _log_shares(table: Floats) -> Floats:
    smoothed = table + np.float32(0.05)
    shares: Floats = np.log(smoothed / smoothed.sum(axis=1, keepdims=True))
    return shares
