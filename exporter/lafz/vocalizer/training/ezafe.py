"""Trains the ezafe's logistic model, on the Tajik izafet and the marked Persian text together."""

from collections import defaultdict
from typing import Any

import numpy as np

from lafz.arrays import Floats, Ints
from lafz.vocalizer.ezafe import ATTRIBUTES, HASH_FACTOR, REACH, attributes
from lafz.vocalizer.training.classes import find_classes
from lafz.vocalizer.training.contexts import UNKNOWN, Contexts

# Each feature joins attributes of the words at these distances from the one in question.
FEATURES: list[list[tuple[int, str]]] = [
    [],
    *([(offset, "word")] for offset in (-1, 0, 1, 2)),
    *([(offset, name)] for offset in (0, 1) for name in ("class", "last two", "last three", "first two")),
    [(0, "word"), (1, "word")],
    [(-1, "word"), (0, "word")],
    [(1, "word"), (2, "word")],
    [(0, "word"), (1, "broad class")],
    [(0, "broad class"), (1, "word")],
    [(-1, "broad class"), (0, "word")],
    [(1, "word"), (2, "broad class")],
    [(0, "last two"), (1, "last two")],
    [(0, "last"), (1, "class")],
    [(-1, "class"), (0, "last")],
    [(0, "class"), (1, "class")],
    [(-1, "class"), (0, "class")],
    [(1, "class"), (2, "class")],
    [(-2, "broad class"), (-1, "broad class"), (0, "broad class")],
    [(-1, "broad class"), (0, "broad class"), (1, "broad class")],
    [(0, "broad class"), (1, "broad class"), (2, "broad class")],
    [(1, "broad class"), (2, "broad class"), (3, "broad class")],
]

_TABLE_SIZE = 1_048_573
_SMALL_TABLE_SIZE = 65_521
_PASSES = 2
_PERSIAN_REPEATS = 3
_LEAST_STEPS = 400
_BATCH = 4096
_RATE = 0.1
_MOST_WEIGHTS = 220_000
_TIED_ODDS = -40
"""Added to the log odds of a word that ZWNJ ties to the next."""
_MARKED_BIAS_SLOTS = 64
_BIAS_SLOT = 1
"""That of the first feature, which is empty."""
_MISSED_MARKS = 3
"""Sources leave an ezafe out more often than they add one, so a large model's log odds are raised by this."""


def train_ezafe(contexts: Contexts) -> tuple[dict[str, Any], bytes]:
    """What `EzafeModel` is made from."""
    classes = find_classes(contexts)
    examples = np.flatnonzero(contexts.ezafe != UNKNOWN)
    size = _TABLE_SIZE if len(examples) > _SMALL_TABLE_SIZE else _SMALL_TABLE_SIZE
    features = [[[offset, ATTRIBUTES.index(name)] for offset, name in feature] for feature in FEATURES]
    trainer = _Trainer(
        contexts, np.array([attributes(key, classes, size) for key in contexts.keys]), features, size
    )
    examples = np.concatenate([examples, *[examples[contexts.is_persian[examples]]] * (_PERSIAN_REPEATS - 1)])
    random = np.random.default_rng(0)
    batch = min(_BATCH, len(examples) // _LEAST_STEPS + 1)
    for _ in range(_PASSES):
        for places in np.array_split(random.permutation(examples), len(examples) // batch + 1):
            trainer.step(places)
    members = defaultdict(list)
    for key in sorted(classes):
        members[classes[key]].append(key)
    description = {
        "features": features,
        "classes": {name: " ".join(members[name]) for name in sorted(members)},
        "tied_odds": _TIED_ODDS,
    }
    return description, trainer.stored_weights()


class _Trainer:
    """Adagrad on the log loss."""

    def __init__(self, contexts: Contexts, by_key: Ints, features: list[list[list[int]]], size: int) -> None:
        self._contexts = contexts
        self._attributes = np.ascontiguousarray(by_key.T)
        self._features = features
        self._size = size
        self._words = _padded_lines(contexts.words)
        self._place = np.arange(len(contexts.words)) + (REACH - 1) * np.cumsum(contexts.words == 0)
        self._last_letter = np.array([ord(key[-1]) % _MARKED_BIAS_SLOTS for key in contexts.keys])
        self._weights = np.zeros(size + _MARKED_BIAS_SLOTS + 1, np.float32)
        self._squares = np.full(len(self._weights), 0.5, np.float32)

    def step(self, places: Ints) -> None:
        slots = self._slots(places)
        odds = np.clip(self._weights[slots].sum(axis=0), -20, 20)
        errors = np.tile(1 / (1 + np.exp(-odds)) - self._contexts.ezafe[places], len(slots)).astype(
            np.float32
        )
        slots = slots.ravel()
        np.add.at(self._squares, slots, errors * errors)
        np.add.at(self._weights, slots, -_RATE * errors / np.sqrt(self._squares[slots]))
        self._weights[-1] = 0

    def stored_weights(self) -> bytes:
        """In tenths of a nat. Those that matter least become zero, which costs almost nothing to send."""
        weights: Floats = np.clip(np.round(10 * self._weights[: self._size]), -127, 127)
        worth = np.abs(weights) * np.sqrt(self._squares[: self._size])
        weights[np.argsort(-worth, kind="stable")[_MOST_WEIGHTS:]] = 0
        weights[_BIAS_SLOT] += _MISSED_MARKS * (self._size == _TABLE_SIZE)
        return weights.astype(np.int8).tobytes()

    def _slots(self, places: Ints) -> Ints:
        around = {offset: self._words[self._place[places] + offset] for offset in range(-REACH, REACH + 1)}
        slots = np.empty((len(self._features) + 1, len(places)), np.int64)
        for row, feature in enumerate(self._features):
            slots[row] = row + 1
            for offset, attribute in feature:
                slots[row] = (
                    slots[row] * HASH_FACTOR + self._attributes[attribute][around[offset]]
                ) % self._size
        # Those who mark text leave out the ezafe after some letters more than others. Weights that
        # only marked text has, and that are not stored, take the blame for it.
        slots[-1] = np.where(self._contexts.is_marked[places], self._size + self._last_letter[around[0]], -1)
        return slots


def _padded_lines(words: Ints) -> Ints:
    """With REACH edges between lines, so that no feature sees into another line."""
    return np.repeat(words, np.where(words == 0, REACH, 1))
