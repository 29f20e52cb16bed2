"""Interpolated modified Kneser-Ney (Chen and Goodman 1998), with KenLM's conventions.

    p(w | h) = (a(hw) - D(a(hw))) / a(h.) + gamma(h) * p(w | h without its oldest word)
    gamma(h) = sum over w of D(a(hw)) / a(h.)

where a is the adjusted count. Unigrams are interpolated with the uniform distribution.
"""

from itertools import pairwise

import numpy as np

from lafz.arrays import Floats, Ints
from lafz.ngram.count import Counts
from lafz.ngram.tables import CountedPart
from lafz.text.tokens import UNKNOWN_ID
from lafz.workers import parallel_map

FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)


class KneserNey:
    normalised = True

    def __init__(self, counts: Counts) -> None:
        word_counts = np.zeros_like(counts.unigram) if counts.order > 1 else counts.unigram
        counts_of_counts = np.zeros((counts.order - 1, 5), np.int64)
        for next_words, tallies in parallel_map(_survey, counts.parts):
            np.add.at(word_counts, next_words, 1)
            counts_of_counts += tallies
        self.discounts = [discounts(tally) for tally in (_tally(word_counts), *counts_of_counts)]
        if counts.unigram[UNKNOWN_ID]:
            # The rarest words were made unknown, so the counts of counts that the formula rests on are gone.
            self.discounts[0] = np.array(FALLBACK_DISCOUNTS)
        taken = self.discounts[0].take(word_counts, mode="clip")
        self.unigram: Floats = (word_counts - taken + taken.sum() / len(word_counts)) / word_counts.sum()

    def estimate(self, part: CountedPart) -> list[tuple[Floats, Floats]]:
        scores: list[tuple[Floats, Floats]] = []
        probability = self.unigram
        for ngrams, count, discount in zip(part, adjusted_counts(part), self.discounts[1:], strict=True):
            taken = discount.take(count, mode="clip")
            total = ngrams.row_sums(count)
            freed = ngrams.row_sums(taken)
            from_below = freed.take(ngrams.history) * probability.take(ngrams.lower)
            probability = (count - taken + from_below) / total.take(ngrams.history)
            scores.append((probability, freed / total))
        return scores


def adjusted_counts(part: CountedPart) -> list[Ints]:
    """How many distinct words were seen to the left. Raw at the top order and at a sentence's start."""
    counts: list[Ints] = []
    for ngrams, longer in pairwise(part):
        to_the_left = np.bincount(longer.lower, minlength=len(ngrams.count))
        counts.append(np.where(to_the_left > 0, to_the_left, ngrams.count))
    return [*counts, part[-1].count]


def discounts(n: Ints) -> Floats:
    """D(0) to D(3 or more), where n[k] n-grams have count k.

    D(k) = k - (k + 1) * Y * n[k + 1] / n[k], with Y = n[1] / (n[1] + 2 * n[2]).
    Tiny or repetitive text breaks the formula, and gets fixed discounts.
    """
    if n[1:4].all():
        k = np.arange(1, 4)
        estimated = k - (k + 1) * n[1] / (n[1] + 2 * n[2]) * n[k + 1] / n[k]
        if (estimated > 0).all():
            return np.concatenate([[0.0], estimated])
    return np.array(FALLBACK_DISCOUNTS)


def _survey(part: CountedPart) -> tuple[Ints, list[Ints]]:
    return part[0].lower, [_tally(count) for count in adjusted_counts(part)]


def _tally(counts: Ints) -> Ints:
    return np.array([0, *(np.count_nonzero(counts == k) for k in range(1, 5))])
