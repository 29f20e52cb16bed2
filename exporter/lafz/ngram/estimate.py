"""What every estimator offers, and how one turns counts into a model."""

from typing import Protocol

from lafz.arrays import Floats
from lafz.ngram.count import Counts
from lafz.ngram.tables import CountedPart, Model, Part, Table
from lafz.workers import parallel_map


class Estimator(Protocol):
    """Made from the counts, from which it gathers whatever it needs to know of the whole corpus."""

    normalised: bool
    unigram: Floats
    """By word id, all above zero. Longer n-grams rest on this attribute, so a caller may replace it."""

    def estimate(self, part: CountedPart) -> list[tuple[Floats, Floats]]:
        """For each order from 2: the probability of each n-gram, and the back-off weight of each history."""
        ...


def estimate_part(estimator: Estimator, part: CountedPart) -> Part:
    return [
        Table(ngrams, probability, backoff, ngrams.row_sums(ngrams.count))
        for ngrams, (probability, backoff) in zip(part, estimator.estimate(part), strict=True)
    ]


def estimate_model(counts: Counts, estimator: Estimator) -> Model:
    """The parts are computed as they are read, and can be read once."""
    parts = parallel_map(lambda part: estimate_part(estimator, part), counts.parts)
    return Model(counts.order, estimator.unigram, parts, estimator.normalised)
