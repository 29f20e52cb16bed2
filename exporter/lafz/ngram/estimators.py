"""The estimators, by the name that `--smoothing` gives them."""

from collections.abc import Callable

from lafz.ngram.count import Counts
from lafz.ngram.estimate import Estimator
from lafz.ngram.interpolation import Interpolation, tuned_weights
from lafz.ngram.katz import Katz
from lafz.ngram.kneser_ney import KneserNey
from lafz.ngram.laplace import Laplace
from lafz.ngram.stupid_backoff import StupidBackoff

_WITHOUT_SETTINGS: dict[str, Callable[[Counts], Estimator]] = {
    "kneser-ney": KneserNey,
    "laplace": Laplace,
    "stupid-backoff": StupidBackoff,
    "backoff": Katz,
}


def make_estimator(
    smoothing: str, counts: Counts, weights: tuple[float, ...] | None = None, held_out: Counts | None = None
) -> Estimator:
    """Interpolation without `weights` tunes them, on `held_out` if there is one."""
    if smoothing == "interpolation":
        return Interpolation(counts, weights or tuned_weights(counts, held_out))
    return _WITHOUT_SETTINGS[smoothing](counts)
