"""How much of the mix the network should have, judged on held-out words."""

import numpy as np

from lafz.arrays import Floats, Ints
from lafz.pack.packed import PackedModel
from lafz.reader.model import NgramModel
from lafz.text.tokens import BREAK_ID

_ROUNDS = 50


def ngram_probabilities(packed: PackedModel, passages: Ints) -> Floats:
    """For each token after the first row of `passages`, [time + 1, lane], as the stored model gives it."""
    model = NgramModel(packed.entry, lambda file: packed.files[file["path"]])
    probabilities = np.empty(passages[1:].shape)
    for lane, ids in enumerate(passages.T.tolist()):
        start = 0
        for time, word in enumerate(ids[1:]):
            start = time if ids[time] == BREAK_ID else start
            history = ids[max(start, time + 2 - model.order) : time + 1]
            probabilities[time, lane] = model.probability(model.cost(history, word))
    return probabilities


def tune_weight(neural: Floats, ngram: Floats) -> float:
    """The weight that makes the words likeliest, by expectation maximisation (Jelinek and Mercer 1980)."""
    weight = 0.5
    for _ in range(_ROUNDS):
        weight = float(np.mean(weight * neural / mix(neural, ngram, weight)))
    return weight


def mix(neural: Floats, ngram: Floats, weight: float) -> Floats:
    return weight * neural + (1 - weight) * ngram


def perplexity(probabilities: Floats) -> float:
    return float(np.exp(-np.mean(np.log(probabilities))))
