"""Add-one smoothing.

    p(w | h) = (c(hw) + 1) / (c(h.) + V)

An unseen history gets 1 / V, so the shorter n-grams, which the model shape needs, hold just that.
"""

import numpy as np

from lafz.arrays import Floats
from lafz.ngram.count import Counts
from lafz.ngram.tables import CountedPart
from lafz.text.tokens import BREAK_ID


class Laplace:
    normalised = True

    def __init__(self, counts: Counts) -> None:
        sightings = counts.unigram + 1.0 if counts.order == 1 else np.ones(len(counts.unigram))
        self.unigram: Floats = sightings / sightings.sum()

    def estimate(self, part: CountedPart) -> list[tuple[Floats, Floats]]:
        scores: list[tuple[Floats, Floats]] = []
        size = len(self.unigram)
        probability = self.unigram
        for ngrams in part:
            # A history that starts its sentence is whole, though shorter than the order allows.
            is_whole = (ngrams.oldest == BREAK_ID) | (ngrams is part[-1])
            count = ngrams.count * is_whole.take(ngrams.history)
            total = ngrams.row_sums(count) + size
            probability = (count + size * probability.take(ngrams.lower)) / total.take(ngrams.history)
            scores.append((probability, size / total))
        return scores
