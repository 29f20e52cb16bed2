"""Maximum-likelihood estimates, on which the classic estimators build."""

import numpy as np

from lafz.arrays import Floats, Ints
from lafz.ngram.tables import Ngrams


def word_frequencies(counts: Ints) -> Floats:
    """c(w) / N. The words that were never seen, such as the unknown word, share one further sighting."""
    unseen = counts == 0
    sightings = counts + unseen / max(1, np.count_nonzero(unseen))
    return np.asarray(sightings / sightings.sum())


def relative_frequencies(ngrams: Ngrams) -> Floats:
    """By n-gram: c(hw) / c(h.)."""
    return np.asarray(ngrams.count / ngrams.row_sums(ngrams.count).take(ngrams.history))
