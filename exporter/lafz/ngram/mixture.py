"""Domain adaptation: a weighted sum of one model for each source, compiled to the one model shape.

Every n-gram that any source has gets the exact sum; the back-off weights are then renormalised.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from lafz.arrays import Floats
from lafz.ngram.count import Counts
from lafz.ngram.estimate import Estimator, estimate_part
from lafz.ngram.tables import CountedPart, Model, Part, Table, renormalised
from lafz.ngram.union import unite
from lafz.workers import parallel_map

_EM_STEPS = 60
_LEAST_WEIGHT = 1e-3


@dataclass(frozen=True)
class Component:
    counts: Counts
    estimator: Estimator


def mix(components: Sequence[Component], weights: Floats) -> Model:
    """The sources must have been counted together, and `weights` sum to one."""
    unigram = weights @ np.array([component.estimator.unigram for component in components])
    order = components[0].counts.order
    mix_part = partial(_mix_part, components, weights, unigram)
    return Model(order, unigram, parallel_map(mix_part, range(len(components[0].counts.parts))))


def tune_weights(components: Sequence[Component], sample: Counts) -> Floats:
    """The weights under which the sample is likeliest, by expectation-maximisation."""
    if sample.order == 1:
        pieces = [(np.array([component.estimator.unigram for component in components]), sample.unigram * 1.0)]
    else:
        pieces = list(parallel_map(partial(_score_part, components, sample), range(len(sample.parts))))
    probability = np.concatenate([piece[0] for piece in pieces], axis=1)
    count = np.concatenate([piece[1] for piece in pieces])
    weights = np.full(len(components), 1 / len(components))
    for _ in range(_EM_STEPS):
        weights = np.maximum(
            weights * (probability @ (count / (weights @ probability))) / count.sum(), _LEAST_WEIGHT
        )
        weights /= weights.sum()
    return weights


def _estimate(components: Sequence[Component], number: int) -> tuple[list[CountedPart], list[Part]]:
    counted = [component.counts.parts[number] for component in components]
    return counted, [estimate_part(c.estimator, part) for c, part in zip(components, counted, strict=True)]


def _mix_part(components: Sequence[Component], weights: Floats, unigram: Floats, number: int) -> Part:
    counted, estimated = _estimate(components, number)
    union = unite(counted)
    probability = [np.zeros(len(ngrams.count)) for ngrams in union.part]
    frequency = [np.zeros(len(ngrams.oldest)) for ngrams in union.part]
    for member, (component, own) in enumerate(zip(components, estimated, strict=True)):
        share_of_a_token = weights[member] / component.counts.unigram.sum()
        for index, own_probability in enumerate(
            union.probabilities(member, own, component.estimator.unigram)
        ):
            probability[index] += weights[member] * own_probability
            frequency[index][union.histories(member, own, index)] += share_of_a_token * own[index].frequency
    tables = zip(union.part, probability, frequency, strict=True)
    return renormalised(
        [Table(ngrams, mixed, np.ones(len(seen)), seen) for ngrams, mixed, seen in tables], unigram
    )


def _score_part(components: Sequence[Component], sample: Counts, number: int) -> tuple[Floats, Floats]:
    """For the sample's n-grams: each component's probability, and how often each was a token's longest."""
    counted, estimated = _estimate(components, number)
    wanted = sample.parts[number]
    union = unite([*counted, wanted])
    probability = [
        np.concatenate(
            list(
                map(np.take, union.probabilities(member, own, component.estimator.unigram), union.places[-1])
            )
        )
        for member, (component, own) in enumerate(zip(components, estimated, strict=True))
    ]
    as_longest = [
        ngrams.count - np.bincount(longer.lower, longer.count, len(ngrams.count))
        for ngrams, longer in pairwise(wanted)
    ]
    return np.array(probability), np.concatenate([*as_longest, wanted[-1].count * 1.0])
