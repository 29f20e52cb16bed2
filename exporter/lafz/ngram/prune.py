"""Keep the n-grams that buy the most accuracy for their bytes, and renormalise."""

from dataclasses import dataclass

import numpy as np

from lafz.arrays import Flags, Floats
from lafz.ngram.tables import Model, Part, Table, renormalised, select

NEVER = -np.inf
_LEAST_WORTH = 1e-30


@dataclass(frozen=True)
class RankedPart:
    tables: Part
    worth: list[Floats]
    """For each order, by n-gram. An n-gram is worth at least as much as any that rests on it."""


def rank(part: Part, unigram: Floats, *, singletons_up_to: int) -> RankedPart:
    """Weigh each n-gram by what the model would lose without it (after Stolcke 1998).

    With p its probability and q what backing off would give: frequency(h) * (p ln(p / q) - p + q).
    N-grams seen once are never kept above the order `singletons_up_to`.
    """
    worth: list[Floats] = []
    below = unigram.astype(np.float32)
    for order, table in enumerate(part, start=2):
        ngrams = table.ngrams
        p = table.probability.astype(np.float32)
        q = table.backoff.astype(np.float32).take(ngrams.history) * below.take(ngrams.lower)
        loss = table.frequency.astype(np.float32).take(ngrams.history) * (p * np.log(p / q) - p + q)
        worth.append(np.maximum(loss, _LEAST_WORTH))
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


def _keep(part: RankedPart, keep: list[Flags], model: Model) -> RankedPart:
    if all(flags.all() for flags in keep):
        return part
    selections = select([table.ngrams for table in part.tables], keep)
    tables = [
        Table(
            ngrams,
            table.probability.take(kept),
            table.backoff.take(histories),
            table.frequency.take(histories),
        )
        for table, (ngrams, kept, histories) in zip(part.tables, selections, strict=True)
    ]
    worth = [
        worth.take(selection.kept_ngrams) for worth, selection in zip(part.worth, selections, strict=True)
    ]
    return RankedPart(renormalised(tables, model.unigram) if model.normalised else tables, worth)
