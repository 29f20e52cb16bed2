"""Back-off with Good-Turing discounts (Katz 1987).

    p(w | h) = d(c(hw)) * c(hw) / c(h.) where hw was seen, else alpha(h) * p(w | h without its oldest word)

where alpha makes each history sum to one.
"""

import numpy as np

from lafz.arrays import Floats, Ints
from lafz.ngram.count import Counts
from lafz.ngram.frequencies import word_frequencies
from lafz.ngram.tables import CountedPart, leftover_weights

TRUSTED_ABOVE = 5
FALLBACK_DISCOUNT = 0.5


class Katz:
    normalised = True

    def __init__(self, counts: Counts) -> None:
        self.unigram = word_frequencies(counts.unigram)
        counts_of_counts = np.zeros((counts.order - 1, TRUSTED_ABOVE + 3), np.int64)
        for part in counts.parts:
            for tally, ngrams in zip(counts_of_counts, part, strict=True):
                tally += np.bincount(np.minimum(ngrams.count, len(tally) - 1), minlength=len(tally))
        self.discounts = [discounts(tally) for tally in counts_of_counts]

    def estimate(self, part: CountedPart) -> list[tuple[Floats, Floats]]:
        scores = []
        below = self.unigram
        for ngrams, discount in zip(part, self.discounts, strict=True):
            has_unseen = np.bincount(ngrams.history, minlength=len(ngrams.oldest)) < len(self.unigram)
            taken = discount.take(ngrams.count, mode="clip") * has_unseen.take(ngrams.history)
            # Where every count is trusted nothing would be left for unseen words: they get one sighting.
            total = ngrams.row_sums(ngrams.count) + (has_unseen & (ngrams.row_sums(taken) == 0))
            probability = (ngrams.count - taken) / total.take(ngrams.history)
            scores.append((probability, leftover_weights(ngrams, probability, below)))
            below = probability
        return scores


def discounts(n: Ints) -> Floats:
    """What is taken from a count of 0, 1, ..., k, and last from any higher count; n[r] n-grams have count r.

    d(r) = (r* / r - A) / (1 - A), with r* = (r + 1) * n[r + 1] / n[r] and A = (k + 1) * n[k + 1] / n[1].
    k is lowered until every d lies between 0 and 1. Where none will do, each count loses a half.
    """
    for k in range(TRUSTED_ABOVE, 1, -1):
        if n[1 : k + 2].all() and (k + 1) * n[k + 1] < n[1]:
            r = np.arange(1, k + 1)
            trusted = (k + 1) * n[k + 1] / n[1]
            d = ((r + 1) * n[r + 1] / (r * n[r]) - trusted) / (1 - trusted)
            if ((d > 0) & (d < 1)).all():
                return np.concatenate([[0.0], r * (1 - d), [0.0]])
    return np.array([0.0, FALLBACK_DISCOUNT])
