"""Word-frequency lists: a word and its count on each row."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from lafz.corpus.decoding import text_lines
from lafz.corpus.report import NotText
from lafz.errors import LafzError

LARGEST_COUNT = 10**15
TITLE_ROWS = 12
"""How far down a header may lie."""

Row = tuple[int, list[str]]
"""A line number and its cells."""

_NUMBER = re.compile(r"[-+]?\d[\d,.'’\s]*(?:e[-+]?\d+)?%?", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"((?!0)\d{1,3}(?:[,.'’\s]\d{3}){1,5}|\d{1,18})(?:[.,]0{1,2})?")
_WITH_EXPONENT = re.compile(r"\d(?:\.\d+)?[eE]\+?\d\d?")
_WORD_HEADINGS = {"word", "words", "token", "term", "form", "lemma"}
_COUNT_HEADINGS = {"count", "counts", "freq", "frequency", "occurrences"}
_SAMPLE_LINES = 100
_MOST_COLUMNS = 4


@dataclass(frozen=True)
class WordCounts:
    """Words with no context, and how often each was seen."""

    counts: dict[str, int]


@dataclass(frozen=True)
class ListLayout:
    """Which cell of a row holds what."""

    word: int
    count: int
    first: int = 0
    """How many rows of titles and headings come before the words."""


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def read_plain_list(start: bytes, blocks: Iterable[bytes], name: str) -> WordCounts | None:
    """A list such as `the 523` or `523 the`. If `start` is anything else: None, with the blocks unread."""
    lines = start.decode(errors="ignore").split("\n", _SAMPLE_LINES)[:-1]
    layout = find_layout([cells for line in lines if (cells := _plain_cells(line))])
    if layout is None:
        return None
    rows = enumerate(map(_plain_cells, text_lines(blocks)), 1)
    return read_word_counts((row for row in rows if row[1]), layout, name)


def _plain_cells(line: str) -> list[str]:
    if "\t" in line.strip():
        return [cell.strip() for cell in line.strip().split("\t")]
    cells = line.split()
    if line.startswith("# ") and not is_number(cells[-1]):
        return []
    if len(cells) == 1:
        return re.split("[,;](?=[^,;]*$)", cells[0])
    if len(cells) > 2 and is_number(cells[0]) != is_number(cells[-1]):  # An entry of several words.
        return line.split(maxsplit=1) if is_number(cells[0]) else line.rsplit(maxsplit=1)
    return cells


def find_layout(sample: Sequence[list[str]]) -> ListLayout | None:
    """The layout, if the rows are single words with numbers: one column of each, apart from row numbers."""
    for first, cells in enumerate(sample[:TITLE_ROWS], 1):
        headings = [cell.strip().lower() for cell in cells]
        if (word := _WORD_HEADINGS & set(headings)) and (count := _COUNT_HEADINGS & set(headings)):
            layout = ListLayout(min(map(headings.index, word)), min(map(headings.index, count)), first)
            if any(len(row) > layout.count and is_number(row[layout.count]) for row in sample[first:]):
                return layout
    body = [cells for cells in sample if len(cells) <= _MOST_COLUMNS and any(map(is_number, cells))]
    widths = [len(cells) for cells in body]
    width = max(set(widths), key=widths.count, default=0)
    body = [cells for cells in body if len(cells) == width]
    if len(body) < max(2, 0.9 * len(sample) - 2):
        return None
    columns = dict(enumerate(zip(*body, strict=True)))
    numbers = [index for index, cells in columns.items() if all(map(is_number, cells))]
    words = [index for index in columns if index not in numbers]
    counts = [index for index in numbers if not _are_row_numbers(columns[index])]
    if len(words) != 1 or len(counts) != 1 or not _are_distinct_words(columns[words[0]]):
        return None
    return ListLayout(words[0], counts[0], sample.index(body[0]))


def read_word_counts(rows: Iterable[Row], layout: ListLayout, name: str) -> WordCounts:
    counts: dict[str, int] = {}
    total = 0
    for line, cells in islice(rows, layout.first, None):
        word, cell = (cells[i] if i < len(cells) else "" for i in (layout.word, layout.count))
        count = _whole_number(cell)
        if count is None or count > LARGEST_COUNT:
            raise LafzError(
                f"{name}, line {line}: in a word-frequency list the count must be a whole number "
                f"from 0 to {LARGEST_COUNT:,}, not {cell[:40]!r}."
            )
        is_total_row = count == total and word.lower().rstrip(":") == "total"
        if word and count and not is_total_row:
            counts[word] = counts.get(word, 0) + count
        total += count
    if not counts:
        raise NotText(name, "it is a list of counts without words")
    return WordCounts(counts)


def _whole_number(cell: str) -> int | None:
    """As spreadsheets write one: 52310, 52,310, 52.310, 52310.0 or 5.231E+04."""
    if grouped := _WHOLE_NUMBER.fullmatch(cell):
        return int(re.sub(r"\D", "", grouped[1]))
    if _WITH_EXPONENT.fullmatch(cell) and float(cell).is_integer():
        return int(float(cell))
    return None


def _are_row_numbers(cells: Sequence[str]) -> bool:
    numbers = [int(cell.rstrip(".")) for cell in cells if re.fullmatch(r"\d{1,18}\.?", cell)]
    return len(numbers) == len(cells) > 2 and all(after == number + 1 for number, after in pairwise(numbers))


def _are_distinct_words(cells: Sequence[str]) -> bool:
    return sum(" " not in cell for cell in cells) >= 0.8 * len(cells) and len(set(cells)) > len(cells) / 2
