"""An ARPA file's n-grams and back-off weights, sorted into a model's parts, on disk if need be."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from lafz.arrays import Floats, Ints, number_runs, offsets, run_starts
from lafz.pack.arpa.keys import hashes
from lafz.pack.arpa.parse import Batch
from lafz.pack.arpa.words import NOWHERE, WordMap
from lafz.spool import Spool
from lafz.text.tokens import BREAK_ID, UNKNOWN_ID

Records = np.ndarray
"""Of one order, with the fields of `_record_type`."""

BACKOFF = -1
"""As `listed_word`: the record holds its history's back-off weight."""

_PART_NGRAMS = 400_000
_MOST_PARTS = 250
_CERTAIN = 0.999


def _record_type(order: int) -> list[tuple[str, type, tuple[int, ...]]]:
    return [
        ("words", np.int32, (order,)),
        ("value", np.float32, ()),  # A probability or a back-off weight.
        (
            "listed_history",
            np.uint64,
            (),
        ),  # A hash. Several histories of the file may merge into one of ours.
        ("listed_word", np.int32, ()),
        ("line", np.int64, ()),
    ]


class SortedRecords:
    def __init__(self, words: WordMap, order: int, ngram_count: int) -> None:
        self._words = words
        self._order = order
        share_before = (np.cumsum(words.unigram) - words.unigram) / words.unigram.sum()
        wanted = min(1 + ngram_count // _PART_NGRAMS, _MOST_PARTS)
        self._part_of_word = number_runs(run_starts((share_before * wanted).astype(int))).astype(np.uint8)
        self.part_count = int(self._part_of_word[-1]) + 1
        self._pieces: Spool[Records] = Spool()
        self._piece_numbers: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        if order > 1:
            self._add_sentence_ends()

    def add(self, batches: Iterable[Batch]) -> None:
        for batch in batches:
            listed = batch.words
            if batch.order > 1:
                words = self._words.convert(listed[:, :-1], listed[:, -1])
                self._store(words, batch.probability, listed[:, :-1], listed[:, -1], batch.line)
            if batch.order < self._order:
                weighted = np.flatnonzero(batch.backoff != 1)
                history = listed[weighted]
                words = np.pad(self._words.convert(history), [(0, 0), (0, 1)], constant_values=UNKNOWN_ID)
                self._store(words, batch.backoff[weighted], history, BACKOFF, batch.line[weighted])

    def part(self, number: int) -> list[Records]:
        """For each order from 2."""
        return [
            np.concatenate(
                [np.empty(0, _record_type(order))]
                + [self._pieces[piece] for piece in self._piece_numbers[number, order]]
            )
            for order in range(2, self._order + 1)
        ]

    def _add_sentence_ends(self) -> None:
        """What the file lists after a full stop now follows BREAK, which always comes between."""
        marks = self._words.ids.inside.take(self._words.sentence_ends)
        marks = marks[marks != UNKNOWN_ID]
        words = np.column_stack([marks, np.full_like(marks, BREAK_ID)])
        self._store(
            words, np.full(len(marks), _CERTAIN), len(self._words.inner) + marks[:, None], 0, marks * 0
        )

    def _store(self, words: Ints, value: Floats, history: Ints, word: Ints | int, line: Ints) -> None:
        records = np.empty(len(words), _record_type(words.shape[1]))
        records["words"], records["value"], records["line"] = words, value, line
        records["listed_history"], records["listed_word"] = hashes(history), word
        kept = np.flatnonzero((words != NOWHERE).all(axis=1))
        part = self._part_of_word.take(words[kept, -2])
        by_part = records.take(kept.take(np.argsort(part, kind="stable")))
        for number, piece in enumerate(np.split(by_part, offsets(np.bincount(part))[1:-1])):
            self._piece_numbers[number, words.shape[1]].append(len(self._pieces))
            self._pieces.append(piece.copy())
