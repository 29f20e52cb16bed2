"""Keep the n-grams that buy the most accuracy for their bytes, and renormalise."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from lafz.arrays import Flags, Floats
from lafz.ngram.tables import Model, Ngrams, Part, Table, renormalised, select

NEVER = -np.inf
_LEAST_WORTH = 1e-30
_ON_SHOW = 0.03
"""A probability that puts a word among the first few."""
_HIDDEN_WORTH = 0.1
"""For punctuation and the like, which are never suggested, but would take their mass with them."""


@dataclass(frozen=True)
class RankedPart:
    tables: Part
    worth: list[Floats]
    """For each order, by n-gram. An n-gram is worth at least as much as any that rests on it."""


def rank(part: Part, unigram: Floats, hidden: Flags, *, singletons_up_to: int) -> RankedPart:
    """Weigh each n-gram by how often it will be used, and by how far it lifts its word.

    With p its probability and q what backing off would give, it explains reach(h) * |p - q| sightings.
    Relative entropy (Stolcke 1998) would multiply these by about ln(p / q), but suggestions gain nothing
    from lifting a word that is on show already, and little from a surprise that was seen only once.
    N-grams seen once are never kept above the order `singletons_up_to`.
    """
    worth: list[Floats] = []
    word_worth = np.where(hidden, _HIDDEN_WORTH, 1).astype(np.float32)
    below = unigram.astype(np.float32)
    for order, (table, reach) in enumerate(zip(part, _reach(part), strict=True), start=2):
        ngrams = table.ngrams
        word_worth = word_worth.take(ngrams.lower)
        p = table.probability.astype(np.float32)
        q = table.backoff.astype(np.float32).take(ngrams.history) * below.take(ngrams.lower)
        sightings = reach.astype(np.float32).take(ngrams.history) * np.abs(p - q)
        lift = 0.6 + np.abs(np.log(np.minimum(p, _ON_SHOW) / np.minimum(q, _ON_SHOW))) / 2
        gain = np.where(ngrams.count > 1, lift, p**0.1)
        own = np.maximum(sightings * gain * word_worth, _LEAST_WORTH)
        worth.append(_per_byte(own, ngrams))
        if order > singletons_up_to:
            worth[-1][ngrams.count == 1] = NEVER
        below = p
    for index in reversed(range(1, len(part))):
        np.maximum.at(worth[index - 1], part[index].ngrams.lower, worth[index])
    return RankedPart(part, worth)


def prune(part: RankedPart, least_worth: float, model: Model) -> RankedPart:
    return _keep(part, [worth >= least_worth for worth in part.worth], model)


def within_vocabulary(part: RankedPart, size: int, model: Model) -> RankedPart:
    """Only the n-grams made of the first `size` words."""
    keep: list[Flags] = []
    for table in part.tables:
        ngrams = table.ngrams
        lower_kept = keep[-1].take(ngrams.lower) if keep else ngrams.lower < size
        keep.append(lower_kept & (ngrams.oldest < size).take(ngrams.history))
    return _keep(part, keep, model)


def _reach(part: Part) -> list[Floats]:
    """For each order, by history: how often a query gets as far as its row, past the longer ones."""
    reach = []
    for table, longer in pairwise(part):
        passed_on = np.bincount(longer.ngrams.parent, longer.frequency * longer.backoff, len(table.backoff))
        reach.append(np.where(passed_on > 0, passed_on, table.frequency))
    return [*reach, part[-1].frequency]


def _per_byte(worth: Floats, ngrams: Ngrams) -> Floats:
    """A history takes as many bytes as an n-gram, and its n-grams pay for it in proportion to their worth."""
    row_worth = ngrams.row_sums(worth).astype(np.float32).take(ngrams.history)
    return worth / (1 + worth / row_worth)


def _keep(part: RankedPart, keep: list[Flags], model: Model) -> RankedPart:
    if all(flags.all() for flags in keep):
        return part
    selections = select([table.ngrams for table in part.tables], keep)
    tables = [
        Table(ngrams, old.probability.take(kept), old.backoff.take(histories), old.frequency.take(histories))
        for old, (ngrams, kept, histories) in zip(part.tables, selections, strict=True)
    ]
    worth = [
        worth.take(selection.kept_ngrams) for worth, selection in zip(part.worth, selections, strict=True)
    ]
    return RankedPart(renormalised(tables, model.unigram) if model.normalised else tables, worth)
