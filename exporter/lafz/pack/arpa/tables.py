"""One part's records -> its tables, in the one model shape.

ARPA is looser than that shape in two ways: an n-gram's shorter form may be missing, and a history may have
a back-off weight and no n-grams. Both get an entry that holds what backing off would give anyway.
"""

from dataclasses import dataclass, replace

import numpy as np

from lafz.arrays import Flags, Floats, Ints, join_keys, number_runs, run_starts, sort_order
from lafz.ngram.count import group_by_history
from lafz.ngram.tables import Ngrams, Part, Table, renormalised
from lafz.pack.arpa.keys import distinct
from lafz.pack.arpa.parse import FARTHEST_LOG, fault
from lafz.pack.arpa.records import BACKOFF, Records
from lafz.text.tokens import BREAK_ID

_USUAL_DISCOUNT = 0.8
_MOST_FROM_ONE_SIGHTING = 0.85
"""Just over what a count of 1 seems to be where half of it was discounted, the least that toolkits take."""
_LEAST_BACKOFF = 1e-3
_FULLEST_ROW = 0.9999


@dataclass(frozen=True)
class _Entries:
    """Of one order. Every array is by entry."""

    words: Ints
    probability: Floats
    """0 for an entry that only holds its history's place."""
    backoff: Floats
    """Of its history."""
    frequency: Floats
    """Of its history."""
    leads: Flags
    """True for one entry of each of the file's histories."""


def make_part(name: str, records: list[Records], unigram: Floats, *, renormalise: bool) -> Part:
    entries = [_join_backoffs(name, same_order) for same_order in records]
    if renormalise:
        entries[0] = _without_empty_sentences(entries[0])
    part: Part = []
    # For the entries of this order and of all higher ones: where their ending stands, one order lower.
    lower = np.concatenate([longer.words[:, -1] for longer in entries])
    for index, own in enumerate(entries):
        oldest = np.concatenate([longer.words[:, -2 - index] for longer in entries[index:]])
        firsts, place = distinct(join_keys(oldest, lower))
        below = part[-1].ngrams if part else None
        ngrams = group_by_history(
            oldest.take(firsts), lower.take(firsts), np.zeros(len(firsts), np.int32), below
        )
        own_place, lower = np.split(place, [len(own.words)])
        part.append(_table(ngrams, own, own_place, part[-1].probability if part else unigram))
    return renormalised(_within_one(part), unigram) if renormalise else part


def _join_backoffs(name: str, records: Records) -> _Entries:
    firsts, row = distinct(records["listed_history"])
    order, keys = sort_order(join_keys(row, records["listed_word"] - BACKOFF))
    for repeat in np.flatnonzero(~run_starts(keys))[:1]:
        first, second = records["line"][order[repeat - 1 : repeat + 1]]
        raise fault(name, second, f"this n-gram is already on line {first}")
    is_backoff = records["listed_word"] == BACKOFF
    backoff = np.ones(len(firsts))
    backoff[row[is_backoff]] = records["value"][is_backoff]
    length = np.bincount(row[~is_backoff], minlength=len(firsts))
    # ARPA has no counts, but discounting leaves a trace: backoff(h) is about discount * length(h) / c(h).
    frequency = _USUAL_DISCOUNT * np.maximum(length, 1) / backoff.clip(_LEAST_BACKOFF, 1)
    kept = order.compress((~is_backoff | (length == 0).take(row)).take(order))
    row = row.take(kept)
    probability = np.where(is_backoff, 0, records["value"]).take(kept)
    return _Entries(
        records["words"][kept], probability, backoff.take(row), frequency.take(row), run_starts(row)
    )


def _without_empty_sentences(bigrams: _Entries) -> _Entries:
    """`done. </s>` has become BREAK BREAK. Such a history tells how sentences start only when it goes on."""
    is_empty = (bigrams.words == BREAK_ID).all(axis=1)
    row = number_runs(bigrams.leads)
    goes_on = np.maximum(1 - np.bincount(row, bigrams.probability * is_empty), _LEAST_BACKOFF).take(row)
    kept = ~is_empty
    return _Entries(
        bigrams.words[kept],
        (bigrams.probability / goes_on)[kept],
        (bigrams.backoff / goes_on)[kept],
        (bigrams.frequency * goes_on)[kept],
        run_starts(row[kept]),
    )


def _table(ngrams: Ngrams, entries: _Entries, place: Ints, below: Floats) -> Table:
    """Where several of the file's histories merge, their probabilities are averaged by frequency."""

    def by_history(values: Floats) -> Floats:
        return np.bincount(ngrams.history.take(place), values * entries.leads, len(ngrams.oldest)) * 1.0

    frequency = by_history(entries.frequency)
    is_listed = frequency > 0
    frequency[~is_listed] = 1
    backoff = np.where(is_listed, by_history(entries.frequency * entries.backoff) / frequency, 1)
    backed_off = backoff.take(ngrams.history) * below.take(ngrams.lower)
    sightings = np.bincount(place, entries.frequency * entries.probability, len(ngrams.lower))
    probability = np.where(sightings > 0, sightings / frequency.take(ngrams.history), backed_off)
    probability = probability.clip(10.0**-FARTHEST_LOG, 1)
    # What exceeds backing off is the discounted count. Pruning only asks whether it may have been 1.
    count = 1 + ((probability - backed_off) * frequency.take(ngrams.history) > _MOST_FROM_ONE_SIGHTING)
    return Table(replace(ngrams, count=count), probability, backoff, frequency)


def _within_one(part: Part) -> Part:
    """Merged rows are estimates, and the shorter forms that were filled in can push one past certainty."""
    return [
        replace(table, probability=table.probability / excess.take(table.ngrams.history))
        for table in part
        for excess in [np.maximum(table.ngrams.row_sums(table.probability) / _FULLEST_ROW, 1)]
    ]
