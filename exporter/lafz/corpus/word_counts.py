"""Word-frequency lists: a word and its count on each row."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from lafz.errors import LafzError

LARGEST_COUNT = 10**15

Row = tuple[int, list[str]]
"""A line number and its cells."""

_NUMBER = re.compile(r"[-+]?\d[\d,.'’\s]*(?:e[-+]?\d+)?%?", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"(\d{1,3}(?:[,.'’\s]\d{3}){1,5}|\d{1,18})(?:[.,]0{1,2})?")
_COUNT_HEADINGS = {"count", "counts", "freq", "frequency", "occurrences", "n"}


@dataclass(frozen=True)
class WordCounts:
    """Words with no context, and how often each was seen."""

    counts: dict[str, int]


@dataclass(frozen=True)
class ListLayout:
    """Which cell of a row holds what."""

    word: int
    count: int


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def find_layout(sample: Sequence[list[str]]) -> ListLayout | None:
    """The layout, if the rows are single words with numbers: one column of each, apart from row numbers."""
    body = [cells for cells in sample if any(map(is_number, cells))]
    widths = [len(cells) for cells in body]
    width = max(set(widths), key=widths.count, default=0)
    body = [cells for cells in body if len(cells) == width]
    if len(body) < max(2, 0.9 * len(sample) - 2):
        return None
    columns = dict(enumerate(zip(*body, strict=True)))
    numbers = [index for index, cells in columns.items() if all(map(is_number, cells))]
    words = [index for index in columns if index not in numbers]
    counts = [index for index in numbers if not _are_row_numbers(columns[index])]
    if len(counts) > 1:
        counts = [i for i in counts if i < len(sample[0]) and sample[0][i].lower() in _COUNT_HEADINGS]
    if len(words) != 1 or len(counts) != 1 or not _are_distinct_words(columns[words[0]]):
        return None
    return ListLayout(words[0], counts[0])


def read_word_counts(rows: Iterable[Row], layout: ListLayout, name: str) -> WordCounts:
    counts: dict[str, int] = {}
    for line, cells in rows:
        word, count = (cells[i] if i < len(cells) else "" for i in (layout.word, layout.count))
        if not counts and not is_number(count):  # A title or the header.
            continue
        whole = _WHOLE_NUMBER.fullmatch(count)
        if not whole or (amount := int(re.sub(r"\D", "", whole[1]))) > LARGEST_COUNT:
            raise LafzError(
                f"{name}, line {line}: in a word-frequency list the count must be a whole number "
                f"from 0 to {LARGEST_COUNT:,}, not {count[:40]!r}."
            )
        counts[word] = counts.get(word, 0) + amount
    return WordCounts({word: amount for word, amount in counts.items() if word and amount})


def _are_row_numbers(cells: Sequence[str]) -> bool:
    numbers = [
        int(digits) for cell in cells if (digits := cell.rstrip("."))[:18].isdecimal() and len(cell) < 19
    ]
    counts_up = all(second == first + 1 for first, second in pairwise(numbers))
    return len(numbers) == len(cells) > 2 and counts_up


def _are_distinct_words(cells: Sequence[str]) -> bool:
    return sum(" " not in cell for cell in cells) >= 0.8 * len(cells) and len(set(cells)) > len(cells) / 2
