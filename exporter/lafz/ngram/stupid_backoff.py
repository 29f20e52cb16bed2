"""Stupid back-off (Brants and others 2007). Its scores rank words, and do not sum to one.

S(w | h) = c(hw) / c(h.) where hw was seen, else 0.4 * S(w | h without its oldest word)
"""

import numpy as np

from lafz.arrays import Floats
from lafz.ngram.count import Counts
from lafz.ngram.frequencies import relative_frequencies, word_frequencies
from lafz.ngram.tables import CountedPart

FACTOR = 0.4


class StupidBackoff:
    normalised = False

    def __init__(self, counts: Counts) -> None:
        self.unigram = word_frequencies(counts.unigram)

    def estimate(self, part: CountedPart) -> list[tuple[Floats, Floats]]:
        return [(relative_frequencies(ngrams), np.full(len(ngrams.oldest), FACTOR)) for ngrams in part]
