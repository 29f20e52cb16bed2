"""Dropping repeated paragraphs and boilerplate, while phrases that people simply say often keep their weight.

A line that was seen before is dropped if it is a paragraph, if it is marked like a menu or a notice, or if
it lies in a passage of lines that were seen before in the same order.
"""

import io
import re
from itertools import compress

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from lafz.corpus.report import Report

PARAGRAPH_WORDS = 8
PASSAGE_LINES = 4
LONGEST_ROUND = 20

# A corpus under both of these is a few sentences, repeated to give them weight: nothing is dropped from it.
FEW_DISTINCT_LINES = 200
FEW_UNREPEATED_LINES = 10

_FURNITURE = re.compile(r"©|®| \| | » | › | • | · |https?://|www\.|(?i:all rights reserved)".encode())
_BLANK = xxh3_64_intdigest(b"\n")

Hashes = NDArray[np.uint64]
LineNumbers = NDArray[np.int64]


class RepeatFilter:
    """Remembers 16 bytes for each distinct line."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._lines_read = 0
        self._first_lines = _FirstLines()

    def drop_repeats(self, block: bytes) -> bytes:
        lines = io.BytesIO(block).readlines()
        hashes = np.fromiter(map(xxh3_64_intdigest, lines), np.uint64, len(lines))
        filled = np.flatnonzero(hashes != _BLANK)
        numbers = self._lines_read + np.arange(len(filled))
        self._lines_read += len(filled)
        firsts = self._first_lines.find_or_add(hashes[filled], numbers)
        repeated = firsts != numbers
        if not repeated.any() or self._is_few_sentences(firsts):
            return block
        copied = _in_copied_passage(firsts, repeated)
        keep = [True] * len(lines)
        for index, in_passage in zip(filled[repeated].tolist(), copied[repeated].tolist(), strict=True):
            keep[index] = not self._drops(lines[index], in_passage)
        return b"".join(compress(lines, keep))

    def _is_few_sentences(self, firsts: LineNumbers) -> bool:
        if len(self._first_lines) >= FEW_DISTINCT_LINES:
            return False
        _, occurrences = np.unique(firsts, return_counts=True)
        return int(np.count_nonzero(occurrences == 1)) < FEW_UNREPEATED_LINES

    def _drops(self, line: bytes, in_passage: bool) -> bool:
        if len(line.split(maxsplit=PARAGRAPH_WORDS)) >= PARAGRAPH_WORDS:
            self._report.repeated_paragraphs += 1
            return True
        if not line.isspace() and (in_passage or _FURNITURE.search(line)):
            self._report.boilerplate_lines += 1
            return True
        return False


def _in_copied_passage(firsts: LineNumbers, repeated: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Lines in a run whose first occurrences follow one another: 7 8 9 10 is a copy, 7 7 7 7 is not."""
    continues = (np.diff(firsts) == 1) & repeated[1:] & repeated[:-1]
    starts = np.flatnonzero(np.concatenate(([True], ~continues)))
    lengths = np.diff(starts, append=len(firsts))
    # Boilerplate surrounds new text. A few phrases that go round and round are just said often.
    goes_round = (firsts[starts - 1] == firsts[starts] + lengths - 1) & (lengths < LONGEST_ROUND)
    return np.repeat((lengths >= PASSAGE_LINES) & ~goes_round, lengths)


class _FirstLines:
    """Line hash -> the number of the first line with it, in sorted tables that merge as they grow."""

    def __init__(self) -> None:
        self._tables: list[tuple[Hashes, LineNumbers]] = []

    def __len__(self) -> int:
        return sum(len(hashes) for hashes, _ in self._tables)

    def find_or_add(self, hashes: Hashes, numbers: LineNumbers) -> LineNumbers:
        distinct, which = np.unique(hashes, return_inverse=True)
        firsts = np.full(len(distinct), np.iinfo(np.int64).max)
        np.minimum.at(firsts, which, numbers)
        new = np.ones(len(distinct), bool)
        for known, known_firsts in self._tables:
            places = np.searchsorted(known, distinct).clip(max=len(known) - 1)
            found = np.flatnonzero(known[places] == distinct)
            firsts[found] = known_firsts[places[found]]
            new[found] = False
        if new.any():
            self._add(distinct[new], firsts[new])
        return firsts[which]

    def _add(self, hashes: Hashes, firsts: LineNumbers) -> None:
        while self._tables and len(self._tables[-1][0]) <= 4 * len(hashes):
            older, older_firsts = self._tables.pop()
            hashes = np.concatenate((older, hashes))
            order = np.argsort(hashes, kind="stable")  # Merges two sorted runs in linear time.
            hashes, firsts = hashes[order], np.concatenate((older_firsts, firsts))[order]
        self._tables.append((hashes, firsts))
