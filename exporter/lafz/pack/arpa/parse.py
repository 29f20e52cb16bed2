"""An ARPA file's text -> batches of n-grams as arrays, with every fault placed by its line."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from lafz.arrays import Floats, Ints
from lafz.errors import LafzError
from lafz.pack.arpa.names import SCORES_COMMENT
from lafz.workers import parallel_map

_HEADING = re.compile(rb"[ \t]*\\(data\\|end\\|\d{1,9}-grams:)[ \t]*\n")
_COUNT = re.compile(r"ngram\s+([0-9]{1,9})\s*=\s*([0-9]{1,18})")
_BATCH_BYTES = 8_000_000
FARTHEST_LOG = 15
"""Toolkits write -99 for never. This is as good, and two of them still multiply in single precision."""
_ROUNDING = 1e-3


@dataclass(frozen=True)
class Batch:
    """Consecutive n-grams of one order."""

    words: Ints
    """By n-gram, a row of listed words: places among the file's 1-grams."""
    probability: Floats
    backoff: Floats
    line: Ints

    @property
    def order(self) -> int:
        return int(self.words.shape[1])


class _Text(NamedTuple):
    order: int
    data: bytes
    first_line: int


class ArpaFile:
    """The header is read at once, and the n-grams as they are asked for."""

    def __init__(self, name: str, blocks: Iterable[bytes]) -> None:
        """Each block holds whole lines of valid UTF-8."""
        self.name = name
        self.normalised = True
        self.counts: list[int] = []
        """By order, from 1."""
        self.places: dict[str, int] = {}
        """The 1-grams that were read so far, in the file's order."""
        self._pieces = _cut_at_headings(blocks)
        self._read_header()

    def batches(self, highest_order: int) -> Iterator[Batch]:
        """By rising order. Longer n-grams are passed over."""
        found = [0] * min(highest_order, len(self.counts))
        texts = (text for text in self._texts() if text.order <= highest_order)
        for batch, names in parallel_map(partial(_parse, self.name), texts):
            found[batch.order - 1] += len(batch.line)
            if batch.order == 1:
                self._add_words(batch, names)
            yield replace(batch, words=self._listed_words(batch, names))
        for order, (promised, listed) in enumerate(zip(self.counts, found, strict=False), 1):
            if promised != listed:
                raise LafzError(
                    f"{self.name}: its header promises {promised:,} {order}-grams, but it lists {listed:,}."
                )

    def _add_words(self, batch: Batch, names: list[str]) -> None:
        for number, line in zip(batch.words[:, 0].tolist(), batch.line.tolist(), strict=True):
            if names[number] in self.places:
                raise fault(self.name, line, f"the word {names[number][:40]!r} is listed twice")
            self.places[names[number]] = len(self.places)

    def _listed_words(self, batch: Batch, names: list[str]) -> Ints:
        listed: Ints = np.array([self.places.get(name, -1) for name in names], np.int32).take(batch.words)
        for row, column in np.argwhere(listed < 0)[:1]:
            word = names[batch.words[row, column]]
            raise fault(self.name, batch.line[row], f"the word {word[:40]!r} is not among the 1-grams")
        return listed

    def _read_header(self) -> None:
        for heading, data, _ in self._pieces:
            if heading == "data\\":
                break
            self.normalised &= SCORES_COMMENT.encode() not in data
        else:
            raise LafzError(f"{self.name} is not an ARPA model: it has no line that reads \\data\\.")
        for heading, data, first_line in self._pieces:
            if heading == "1-grams:" and any(self.counts[:1]):
                return
            if heading:
                raise fault(self.name, first_line, "expected counts such as `ngram 1=5000`, then \\1-grams:")
            for number, line in enumerate(data.decode().split("\n"), first_line):
                if line.strip():
                    self._read_count(line.strip(), number)
        raise self._cut_short()

    def _read_count(self, line: str, number: int) -> None:
        count = _COUNT.fullmatch(line)
        if not count or int(count[1]) != len(self.counts) + 1:
            raise fault(
                self.name, number, f"expected `ngram {len(self.counts) + 1}=COUNT`, not {line[:40]!r}"
            )
        self.counts.append(int(count[2]))

    def _texts(self) -> Iterator[_Text]:
        order = 1
        for heading, data, first_line in self._pieces:
            if not heading:
                yield _Text(order, data, first_line)
            elif heading == "end\\" and not any(self.counts[order:]):
                return
            elif heading == f"{order + 1}-grams:" and order < len(self.counts):
                order += 1
            else:
                wanted = f"\\{order + 1}-grams:" if order < len(self.counts) else "\\end\\"
                raise fault(self.name, first_line, f"expected {wanted}, not \\{heading}")
        raise self._cut_short()

    def _cut_short(self) -> LafzError:
        return LafzError(f"{self.name} stops before \\end\\, so it was cut short. Copy or write it again.")


def fault(name: str, line: int, problem: str) -> LafzError:
    return LafzError(f"{name}, line {line}: {problem}.")


def _cut_at_headings(blocks: Iterable[bytes]) -> Iterator[tuple[str, bytes, int]]:
    """Headings without their first backslash, and the text between them, each with its line number."""
    line = 1
    for block in _enlarged(blocks):
        start = searched = 0
        while (backslash := block.find(b"\\", searched)) >= 0:
            searched = block.index(b"\n", backslash) + 1
            if heading := _HEADING.match(block, block.rfind(b"\n", 0, backslash) + 1):
                yield "", block[start : heading.start()], line
                line += block.count(b"\n", start, searched)
                yield heading[1].decode(), b"", line - 1
                start = searched
        yield "", block[start:], line
        line += block.count(b"\n", start)


def _enlarged(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Each batch's distinct words are looked up one by one, which pays off only in large batches."""
    held = bytearray()
    for block in blocks:
        held += block
        if len(held) >= _BATCH_BYTES:
            yield bytes(held)
            held.clear()
    yield bytes(held)


def _parse(name: str, text: _Text) -> tuple[Batch, list[str]]:
    """The batch's words are still places in the list of its distinct words, which comes with it."""
    fields, line_ends = _fields(text.data)
    widths = np.diff(line_ends, prepend=0)
    filled = np.flatnonzero(widths)
    line, widths = text.first_line + filled, widths.take(filled)
    firsts = line_ends.take(filled) - widths
    has_backoff = widths == text.order + 2
    for index in np.flatnonzero(~has_backoff & (widths != text.order + 1))[:1]:
        shape = f"a logarithm, {text.order} word{'s' * (text.order > 1)} and perhaps a back-off weight"
        raise fault(name, line[index], f"a {text.order}-gram is {shape}, but this has {widths[index]} fields")

    log_probability = _logarithms(name, fields.take(2 * firsts), line)
    for index in np.flatnonzero(log_probability > _ROUNDING)[:1]:
        raise fault(
            name, line[index], f"{log_probability[index]:g} is above 0, so no logarithm of a probability"
        )
    log_backoff = np.zeros(len(line))
    weights = fields.take(2 * (firsts[has_backoff] + text.order + 1))
    log_backoff[has_backoff] = _logarithms(name, weights, line[has_backoff])
    words = fields.take(2 * (firsts[:, None] + np.arange(1, text.order + 1)).ravel()).dictionary_encode()
    rows = words.indices.to_numpy().reshape(-1, text.order)
    return Batch(
        rows, 10 ** np.minimum(log_probability, 0), 10**log_backoff, line
    ), words.dictionary.to_pylist()


def _fields(data: bytes) -> tuple[pa.Array, Ints]:
    """Fields and the gaps after them in turn, uncopied; and for each line, the fields up to its end."""
    characters = np.frombuffer(data, np.uint8)
    is_line_end = characters == ord("\n")
    is_gap = is_line_end | (characters == ord(" ")) | (characters == ord("\t"))
    edges = np.append(np.flatnonzero(np.diff(is_gap, prepend=True)), len(data))
    fields = pa.LargeStringArray.from_buffers(len(edges) - 1, pa.py_buffer(edges), pa.py_buffer(data))
    return fields, np.searchsorted(edges[:-1:2], np.flatnonzero(is_line_end))


def _logarithms(name: str, fields: pa.Array, line: Ints) -> Floats:
    try:
        values = fields.cast(pa.float64()).to_numpy()
        if not np.isnan(values).any():
            return np.asarray(values.clip(-FARTHEST_LOG, FARTHEST_LOG))
    except pa.ArrowInvalid:
        pass
    if len(fields) == 1:
        raise fault(name, line[0], f"{fields[0].as_py()[:40]!r} stands where a number should")
    # Arrow does not say where it failed, so halve the search until one field is left.
    half = len(fields) // 2
    return np.append(
        _logarithms(name, fields[:half], line[:half]), _logarithms(name, fields[half:], line[half:])
    )
