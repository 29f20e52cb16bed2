"""The one model shape: for each history, its next words with their probabilities, and a back-off weight.

A model is cut into parts by the last word of the history. Adding older words to a history never
leaves its part, so each part is counted, estimated, pruned and packed by itself.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from lafz.arrays import Flags, Floats, Ints, number_runs, run_starts


@dataclass(frozen=True)
class Ngrams:
    """The distinct n-grams of one order (2 or more) in one part, grouped by history.

    "i want to" is stored as the oldest word of its history, "i", and a link to "want to" one
    order lower. So an n-gram's shorter form is always present.
    """

    oldest: Ints
    """By history: its oldest word. Histories are sorted by this, then by `parent`."""
    parent: Ints
    """By history: itself without the oldest word, one order lower; 0 for bigrams."""
    history: Ints
    """By n-gram: its history. Never falls."""
    lower: Ints
    """By n-gram: itself without the oldest word, one order lower; for a bigram, the word id."""
    count: Ints
    """By n-gram: how often it was seen."""

    def row_sums(self, values: np.ndarray) -> Floats:
        """By history: the sum of its n-grams' values."""
        return np.bincount(self.history, values, len(self.oldest)).astype(np.float64, copy=False)


@dataclass(frozen=True)
class Table:
    """p(word | history) is `probability` where the n-gram is listed, else `backoff` * p(word | parent)."""

    ngrams: Ngrams
    probability: Floats
    """By n-gram."""
    backoff: Floats
    """By history."""
    frequency: Floats
    """By history: how often it comes up, on any one scale. Pruning weighs n-grams by it."""


CountedPart = list[Ngrams]
Part = list[Table]
"""Bigrams first."""


@dataclass(frozen=True)
class Model:
    order: int
    unigram: Floats
    """By word id."""
    parts: Iterable[Part]
    """By rising last word. May be an iterator that computes them."""
    normalised: bool = True
    """False where scores are not probabilities, and back-off weights are constants."""


class Selection(NamedTuple):
    ngrams: Ngrams
    kept_ngrams: Ints
    kept_histories: Ints


def select(part: Sequence[Ngrams], keep: Sequence[Flags]) -> list[Selection]:
    """The flagged n-grams, renumbered. A flagged n-gram's `lower` must be flagged too."""
    selections: list[Selection] = []
    for index, ngrams in enumerate(part):
        kept = np.flatnonzero(keep[index])
        history = ngrams.history.take(kept)
        starts = run_starts(history)
        kept_histories = history.compress(starts)
        lower, parent = ngrams.lower.take(kept), ngrams.parent.take(kept_histories)
        if selections:
            lower = number_runs(keep[index - 1]).take(lower)
            parent = selections[-1].ngrams.history.take(lower.compress(starts))
        selected = Ngrams(
            ngrams.oldest.take(kept_histories), parent, number_runs(starts), lower, ngrams.count.take(kept)
        )
        selections.append(Selection(selected, kept, kept_histories))
    return selections


def next_words(part: Sequence[Ngrams]) -> list[Ints]:
    """For each order, the last word of each n-gram."""
    words: list[Ints] = []
    for ngrams in part:
        words.append(words[-1].take(ngrams.lower) if words else ngrams.lower)
    return words


def leftover_weights(ngrams: Ngrams, probability: Floats, lower_probability: Floats) -> Floats:
    """The back-off weights that make each history sum to one.

    backoff(h) = (1 - sum of p(w | h)) / (1 - sum of p(w | parent of h)), over the words w listed for h.
    """
    left = 1 - ngrams.row_sums(probability)
    left_below = 1 - ngrams.row_sums(lower_probability.take(ngrams.lower))
    # A history that lists every word never backs off, and its weight would be 0 / 0.
    return np.maximum(left, 1e-12) / np.maximum(left_below, 1e-12)


def renormalised(part: Part, unigram: Floats) -> Part:
    below = [unigram, *(table.probability for table in part)]
    return [
        replace(table, backoff=leftover_weights(table.ngrams, table.probability, lower))
        for table, lower in zip(part, below, strict=False)
    ]
