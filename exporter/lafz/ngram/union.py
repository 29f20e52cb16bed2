"""Lay several texts' n-grams side by side, so that one model can be read at another's n-grams."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lafz.arrays import Floats, Ints, join_keys, offsets
from lafz.ngram.count import group_by_history
from lafz.ngram.tables import CountedPart, Part


@dataclass(frozen=True)
class Union:
    part: CountedPart
    """Every n-gram of any member, with the counts summed."""
    places: list[list[Ints]]
    """For each member and each order: where its n-grams stand in `part`."""

    def histories(self, member: int, own: Part, index: int) -> Ints:
        """Where the member's histories of one order stand in `part`."""
        found = np.zeros(len(own[index].backoff), np.int32)
        found[own[index].ngrams.history] = self.part[index].history.take(self.places[member][index])
        return found

    def probabilities(self, member: int, own: Part, unigram: Floats) -> list[Floats]:
        """For each order: what the member's model gives each n-gram of the union, backing off if need be."""
        by_order = [unigram]
        for index, (ngrams, table) in enumerate(zip(self.part, own, strict=True)):
            backoff = np.ones(len(ngrams.oldest))
            backoff[self.histories(member, own, index)] = table.backoff
            probability = backoff.take(ngrams.history) * by_order[-1].take(ngrams.lower)
            probability[self.places[member][index]] = table.probability
            by_order.append(probability)
        return by_order[1:]


def unite(members: Sequence[CountedPart]) -> Union:
    """The members must be the same part of texts that were counted together."""
    union = Union([], [[] for _ in members])
    for same_order in zip(*members, strict=True):
        oldest = np.concatenate([ngrams.oldest.take(ngrams.history) for ngrams in same_order])
        lower = np.concatenate(
            [
                places[-1].take(ngrams.lower) if places else ngrams.lower
                for ngrams, places in zip(same_order, union.places, strict=True)
            ]
        )
        _, firsts, place = np.unique(join_keys(oldest, lower), return_index=True, return_inverse=True)
        count = np.bincount(place, np.concatenate([ngrams.count for ngrams in same_order])).astype(np.int32)
        below = union.part[-1] if union.part else None
        union.part.append(group_by_history(oldest.take(firsts), lower.take(firsts), count, below))
        bounds = offsets(np.array([len(ngrams.count) for ngrams in same_order]))
        for places, own in zip(union.places, np.split(place.astype(np.int32), bounds[1:-1]), strict=True):
            places.append(own)
    return union
