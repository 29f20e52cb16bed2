"""The estimators, by the name that `--smoothing` gives them."""

from lafz.ngram.count import Counts
from lafz.ngram.estimate import Estimator
from lafz.ngram.kneser_ney import KneserNey


def make_estimator(smoothing: str, counts: Counts, weights: tuple[float, ...] | None = None) -> Estimator:
    return {"kneser-ney": KneserNey}[smoothing](counts)
