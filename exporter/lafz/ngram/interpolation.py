"""Linear interpolation (Jelinek and Mercer 1980), with one weight for each order.

    p(w | uv) = l3 * f(w | uv) + l2 * f(w | v) + l1 * f(w)

where f is the relative frequency. The weights of unseen histories are left out and the rest renormalised,
which is the same as giving each order its share s of what is left, from the longest down:

    p(w | h) = s * f(w | h) + (1 - s) * p(w | h without its oldest word),  s3 = l3 / (l3 + l2 + l1)
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from lafz.arrays import Floats, Ints, offsets
from lafz.ngram.count import Counts
from lafz.ngram.frequencies import relative_frequencies, word_frequencies
from lafz.ngram.tables import CountedPart
from lafz.ngram.union import unite
from lafz.workers import parallel_map

_TUNING_TOKENS = 200_000
_MOST_EM_STEPS = 200
_SETTLED = 1e-5


class Interpolation:
    normalised = True

    def __init__(self, counts: Counts, weights: Sequence[float]) -> None:
        """`weights` start with the longest history."""
        self.weights = tuple(weights)
        self.unigram = word_frequencies(counts.unigram)
        rising = np.array(weights[::-1], float)
        self._shares = (rising / rising.cumsum())[1:]

    def estimate(self, part: CountedPart) -> list[tuple[Floats, Floats]]:
        scores = []
        probability = self.unigram
        for ngrams, share in zip(part, self._shares, strict=True):
            probability = share * relative_frequencies(ngrams) + (1 - share) * probability.take(ngrams.lower)
            scores.append((probability, np.full(len(ngrams.oldest), 1 - share)))
        return scores


def tuned_weights(counts: Counts, held_out: Counts | None = None) -> tuple[float, ...]:
    """The weights under which held-out text is likeliest, the longest history first.

    `held_out` must have been counted together with `counts`. Without it, each token of the corpus is
    held out in turn (deleted interpolation).
    """
    if counts.order == 1:
        return (1.0,)
    step = 1 + int((held_out or counts).unigram.sum()) // _TUNING_TOKENS
    gather = partial(_frequencies_in_part, counts, held_out, word_frequencies(counts.unigram), step)
    shares = _best_shares(np.concatenate(list(parallel_map(gather, range(len(counts.parts)))), axis=1))
    left = np.cumprod([1, *(1 - shares[::-1])])
    return tuple((left * [*shares[::-1], 1]).tolist())


def _frequencies_in_part(
    counts: Counts, held_out: Counts | None, unigram: Floats, step: int, number: int
) -> Floats:
    """By order from 1: each `step`th held-out token's relative frequency, or NaN for an unseen history."""
    part = counts.parts[number]
    known = asked = [ngrams.count for ngrams in part]
    if held_out:
        union = unite([part, held_out.parts[number]])
        known = [
            np.bincount(places, count, len(ngrams.count)).astype(np.int64)
            for places, count, ngrams in zip(union.places[0], known, union.part, strict=True)
        ]
        part = union.part
        asked = [ngrams.count - count for ngrams, count in zip(part, known, strict=True)]
    left_out = 0 if held_out else 1
    frequencies = []
    tokens: Ints = np.zeros(0, np.int64)
    for index in reversed(range(len(part))):
        ngrams, as_longest = part[index], asked[index]
        if index + 1 < len(part):
            as_longest = as_longest - np.bincount(part[index + 1].lower, asked[index + 1], len(as_longest))
        sampled = np.diff(offsets(as_longest.astype(np.int64)) // step)
        tokens = np.concatenate([tokens, np.repeat(np.arange(len(sampled)), sampled)])
        total = ngrams.row_sums(known[index]).take(ngrams.history.take(tokens)) - left_out
        frequencies.append((known[index].take(tokens) - left_out) / np.where(total > 0, total, np.nan))
        tokens = ngrams.lower.take(tokens)
    # Tokens near a sentence's start joined last, and have no longer history.
    padded = [np.pad(row, (0, len(tokens) - len(row)), constant_values=np.nan) for row in frequencies]
    return np.array([unigram.take(tokens), *padded[::-1]])


def _best_shares(frequencies: Floats) -> Floats:
    """By expectation-maximisation, for each order from 2."""
    is_seen = ~np.isnan(frequencies[1:])
    higher = np.nan_to_num(frequencies[1:])
    shares = np.full(len(higher), 0.5)
    for _ in range(_MOST_EM_STEPS):
        before = shares.copy()
        probability = [frequencies[0]]
        for share, frequency, seen in zip(shares, higher, is_seen, strict=True):
            probability.append(share * frequency + (1 - share * seen) * probability[-1])
        unexplained = np.ones(frequencies.shape[1])
        for index in reversed(range(len(shares))):
            explained = unexplained * shares[index] * higher[index] / probability[index + 1]
            # One made-up token on either side keeps every weight above zero on tiny or repetitive text.
            shares[index] = (explained.sum() + 1) / (unexplained.sum(where=is_seen[index]) + 2)
            unexplained -= explained
        if np.abs(shares - before).max() < _SETTLED:
            break
    return shares
