"""Reads the compact format, decoding a row only when it is asked for. Twin: web/engine/binary.js."""

import json
import struct
import zlib
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any

from lafz.reader.row import Row
from lafz.reader.vocabulary import Vocabulary, WordList
from lafz.text.tokens import FIRST_WORD_ID

_LOW_BYTES = bytes(range(128))


class File:
    """The sections must be read in the order in which they were written."""

    def __init__(self, data: bytes) -> None:
        self._data = zlib.decompress(data, 31)
        self._offset = 0

    def header(self) -> dict[str, Any]:
        header: dict[str, Any] = json.loads(self._block())
        return header

    def words(self) -> WordList:
        shared = self.numbers()
        word = b""
        spelled = [
            word := word[:length] + rest
            for length, rest in zip(shared, self._block().split(b"\n"), strict=False)
        ]
        words = b"\n".join(spelled).decode().split("\n")[: len(shared)]
        return WordList(words, self.numbers(), [1] * FIRST_WORD_ID + self.numbers(), self.numbers())

    def rows(self, vocabulary: Vocabulary) -> "Shard":
        depths = []
        while self._offset < len(self._data):
            depths.append(_Depth(self))
        return Shard(depths, vocabulary)

    def numbers(self) -> list[int]:
        return self._varints(self._block())

    def _varints(self, low: bytes) -> list[int]:
        more = len(low.translate(None, _LOW_BYTES))
        if not more:
            return list(low)
        high = iter(self._varints(self._take(more))).__next__
        return [byte if byte < 128 else byte - 128 + 128 * high() for byte in low]

    def _block(self) -> bytes:
        return self._take(struct.unpack("<I", self._take(4))[0])

    def _take(self, size: int) -> bytes:
        self._offset += size
        if self._offset > len(self._data):
            raise ValueError("the file ends early")
        return self._data[self._offset - size : self._offset]


class _Depth:
    """The histories of one length."""

    def __init__(self, file: File) -> None:
        self.siblings = list(accumulate(file.numbers(), initial=0))
        # Running sums across all parents: a word is the sum at its history less the sum before its siblings.
        self.oldest_sums = list(accumulate(file.numbers(), initial=0))
        self.backoffs = file.numbers()
        self.starts = list(accumulate(file.numbers(), initial=0))
        self.best_costs = file.numbers()
        self.rises = file.numbers()
        self.run_symbols = file.numbers()
        self.symbol_steps = file.numbers()
        self.ties_before = list(accumulate(map((0).__eq__, self.rises), initial=0))
        self.decoded: dict[int, Row] = {}

    def find(self, parent: int, word: int) -> int | None:
        first, end = self.siblings[parent], self.siblings[parent + 1]
        wanted = self.oldest_sums[first] + word
        found = bisect_left(self.oldest_sums, wanted, first + 1, end + 1)
        return found - 1 if found <= end and self.oldest_sums[found] == wanted else None

    def row(self, history: int, parent: Row | None, vocabulary: Vocabulary) -> Row:
        if history not in self.decoded:
            self.decoded[history] = self._decode(history, parent, vocabulary)
        return self.decoded[history]

    def _decode(self, history: int, parent: Row | None, vocabulary: Vocabulary) -> Row:
        start, end = self.starts[history], self.starts[history + 1]
        rises = self.rises[start - history : end - history - 1]
        tie = self.ties_before[start - history]
        run_symbol = iter(self.run_symbols[start - tie : end - tie]).__next__
        step = iter(self.symbol_steps[tie : tie + len(rises)]).__next__
        symbol = run_symbol()
        words = [symbol] + [symbol := run_symbol() if rise else symbol + step() for rise in rises]
        costs = list(accumulate(rises, initial=self.best_costs[history]))
        if parent:
            words = [
                word for _, word in sorted(zip(costs, map(parent.words.__getitem__, words), strict=True))
            ]
        zigzag = self.backoffs[history]
        return Row(words, costs, (zigzag >> 1) ^ -(zigzag & 1), vocabulary)


class Shard:
    def __init__(self, depths: list[_Depth], vocabulary: Vocabulary) -> None:
        self._depths = depths
        self._vocabulary = vocabulary

    def rows(self, history: Sequence[int]) -> list[Row]:
        """The rows of the history's last word, its last two words, and so on, as far as there are any."""
        rows: list[Row] = []
        parent = 0
        for depth, word in zip(self._depths, reversed(history), strict=False):
            found = depth.find(parent, word)
            if found is None:
                break
            rows.append(depth.row(found, rows[-1] if rows else None, self._vocabulary))
            parent = found
        return rows

    def all_rows(self) -> Iterator[tuple[tuple[int, ...], Row]]:
        parents: Sequence[tuple[tuple[int, ...], Row | None]] = [((), None)]
        for depth in self._depths:
            rows = [
                (
                    (depth.oldest_sums[found + 1] - depth.oldest_sums[first], *history),
                    depth.row(found, parent, self._vocabulary),
                )
                for (history, parent), (first, end) in zip(parents, pairwise(depth.siblings), strict=True)
                for found in range(first, end)
            ]
            yield from rows
            parents = rows
