"""Tables of probabilities -> rows of whole-number costs, in the order that the files list them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from itertools import pairwise

import numpy as np

from lafz.arrays import Floats, Ints, invert, join_keys, offsets, sort_order
from lafz.ngram.tables import Part, next_words

_SHARD_ENTRIES = 60_000
_MOST_SHARDS = 2_000


@dataclass(frozen=True)
class Rows:
    """The histories of one length, sorted by parent and then by oldest word, each with its entries."""

    oldest: Ints
    """By history."""
    backoff: Ints
    """By history: a cost."""
    length: Ints
    """By history: how many entries it has."""
    children: Ints
    """By history: how many histories are one word longer."""
    word: Ints
    """By entry. A row's entries are sorted by cost, then by `symbol`."""
    symbol: Ints
    """By entry: the word id, or after a longer history its rank in the parent's row, which is far smaller."""
    cost: Ints
    """By entry."""

    def span(self, first: int, end: int) -> "Rows":
        """Only the histories from `first` up to `end`."""
        start = int(self.length[:first].sum())
        histories, entries = slice(first, end), slice(start, start + int(self.length[first:end].sum()))
        by_history = (array[histories] for array in (self.oldest, self.backoff, self.length, self.children))
        return Rows(*by_history, *(array[entries] for array in (self.word, self.symbol, self.cost)))


Trie = list[Rows]
"""Histories of one word first."""


def costs(probability: Floats, scale: int) -> Ints:
    """-log2(probability), in steps of 1 / scale."""
    steps: Floats = np.rint(np.log2(probability) * -scale)
    return steps.astype(np.int32)


def arrange(part: Part, scale: int) -> Trie:
    trie: Trie = []
    history_place: Ints = np.zeros(1, np.int32)
    rank: Ints | None = None
    for depth, (table, word) in enumerate(
        zip(part, next_words([table.ngrams for table in part]), strict=True), 1
    ):
        ngrams = table.ngrams
        by_parent, _ = sort_order(history_place.take(ngrams.parent))
        history_place = invert(by_parent)
        length = np.bincount(ngrams.history, minlength=len(by_parent)).take(by_parent)
        longer = part[depth].ngrams.parent if depth < len(part) else by_parent[:0]
        children = np.bincount(longer, minlength=len(by_parent)).take(by_parent)

        cost = np.maximum(costs(table.probability, scale), 0)
        symbol = word if rank is None else rank.take(ngrams.lower)
        row_and_cost = join_keys(history_place.take(ngrams.history), cost)
        # N-grams come sorted by word within a history, so a stable sort leaves equal costs in word order.
        listed, _ = sort_order(row_and_cost if rank is None else join_keys(row_and_cost, symbol))
        if depth < len(part):
            best_first = listed if rank is None else sort_order(row_and_cost)[0]
            rank = invert(best_first) - offsets(length).take(history_place.take(ngrams.history))
        backoff = costs(table.backoff.take(by_parent), scale)
        entries = (array.take(listed) for array in (word, symbol, cost))
        trie.append(Rows(ngrams.oldest.take(by_parent), backoff, length, children, *entries))
    return trie


def concatenate(tries: Sequence[Trie]) -> Trie:
    return [
        Rows(*(np.concatenate([getattr(rows, field.name) for rows in same_depth]) for field in fields(Rows)))
        for same_depth in zip(*tries, strict=True)
    ]


def cut_into_shards(trie: Trie) -> Iterator[Trie]:
    """Runs of last words with about equally many entries."""
    if not trie or not len(trie[0].oldest):
        return
    # For each depth and each last word: where the word's histories begin.
    firsts: list[Ints] = [np.arange(len(trie[0].oldest) + 1)]
    for rows in trie[:-1]:
        firsts.append(offsets(rows.children).take(firsts[-1]))
    before = np.sum(
        [offsets(rows.length).take(first) for rows, first in zip(trie, firsts, strict=True)], axis=0
    )
    shard = before[:-1] // max(_SHARD_ENTRIES, before[-1] // _MOST_SHARDS)
    for start, end in pairwise([0, *(np.flatnonzero(np.diff(shard)) + 1), len(shard)]):
        yield [rows.span(first[start], first[end]) for rows, first in zip(trie, firsts, strict=True)]
