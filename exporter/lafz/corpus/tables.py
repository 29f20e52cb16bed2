"""CSV and TSV, as spreadsheets and people save them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice

from lafz.corpus.columns import SAMPLE_RECORDS, TEXT_HEADINGS, choose_column, count_words, heading_key
from lafz.corpus.decoding import LONGEST_LINE
from lafz.corpus.streams import Origin
from lafz.corpus.word_counts import TITLE_ROWS, Row, WordCounts, find_layout, is_number, read_word_counts
from lafz.errors import LafzError

# The least likely to stand in prose comes first, and wins a tie.
_DELIMITERS = "\t|;,"
_ONE_COLUMN = "\0"
_SAMPLE_LINES = 2000


@dataclass(frozen=True)
class _Dialect:
    delimiter: str
    quoted: bool


def read_table(lines: Iterator[str], origin: Origin, column: str | None) -> Iterator[str] | WordCounts:
    """The cells of the text column, or the counts if the table is a word-frequency list."""
    start = list(islice(lines, _SAMPLE_LINES))
    known = TEXT_HEADINGS if column is None else {heading_key(column)}
    dialect = _find_dialect(start, known)
    rows = _rows(chain(start, lines), dialect, origin.name)
    sample = list(islice(rows, SAMPLE_RECORDS))
    table = [cells for _, cells in sample]
    if column is None and (layout := find_layout(table)):
        return read_word_counts(chain(sample, rows), layout, origin.name)
    headings, first = _find_header(table, known)
    columns = {
        heading: [cells[index] for cells in table[first:] if index < len(cells)]
        for index, heading in enumerate(headings)
    }
    if not table[first:]:
        return iter(())
    index = headings.index(choose_column(columns, column, origin.name))
    return _cells(chain(sample[first:], rows), headings, index, dialect, origin.name)


def _cells(
    rows: Iterable[Row], headings: list[str], index: int, dialect: _Dialect, name: str
) -> Iterator[str]:
    for line, cells in rows:
        if len(cells) <= len(headings):
            if index < len(cells) and cells[index] != headings[index]:  # Joined files repeat their header.
                yield cells[index]
        elif index == len(headings) - 1:  # Text with delimiters in it, typed without quotes.
            yield (dialect.delimiter + " ").join(cells[index:])
        else:
            raise LafzError(
                f"{name}, line {line}: the row has {len(cells)} cells and the table has {len(headings)} "
                f"columns. Put a cell that holds {dialect.delimiter!r} in double quotes."
            )


def _rows(lines: Iterable[str], dialect: _Dialect, name: str) -> Iterator[Row]:
    """Rows that hold anything, without their empty last cells."""
    csv.field_size_limit(LONGEST_LINE)
    reader = csv.reader(
        (line.rstrip(" ") + "\n" for line in lines),
        delimiter=dialect.delimiter,
        quoting=csv.QUOTE_MINIMAL if dialect.quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells and not (line == 1 and cells[0].lower().startswith("sep=")):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise LafzError(
            f"{name}, line {line}: the row's quotation marks do not pair up ({error}). "
            'Inside a quoted cell, write " as "".'
        ) from None


def _find_dialect(lines: list[str], known: set[str]) -> _Dialect:
    """The delimiter that uncovers a known heading, or else the one that makes the evenest rows."""
    scores = {delimiter: _score(lines, delimiter, known) for delimiter in _DELIMITERS}
    delimiter = max(scores, key=scores.__getitem__)
    if not any(scores[delimiter]):
        delimiter = _ONE_COLUMN
    if delimiter not in ("\t", _ONE_COLUMN):
        return _Dialect(delimiter, quoted=True)
    # Programs write these with no quoting at all, and a quotation mark is then only text.
    has_quoted_cell = any(re.search(r'(^|\t)"', line) for line in lines)
    parsed = 0
    with suppress(csv.Error):
        reader = csv.reader(lines, delimiter=delimiter, strict=True)
        for _ in reader:
            parsed = reader.line_num
    cut_short = len(lines) == _SAMPLE_LINES == reader.line_num
    return _Dialect(delimiter, quoted=has_quoted_cell and (parsed == len(lines) or cut_short))


def _score(lines: list[str], delimiter: str, known: set[str]) -> tuple[bool, float]:
    csv.field_size_limit(LONGEST_LINE)
    raw = delimiter == "\t" and all("\t" in line for line in lines if line)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, quotechar=None if raw else '"')
    rows = [row for row in islice(reader, SAMPLE_RECORDS) if "".join(row).strip()]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths or (len(rows[0]) == 1 and heading_key(rows[0][0]) in known):
        return False, 0
    has_heading = any(len(row) > 1 and _is_header(row, known) for row in rows[:TITLE_ROWS])
    from_first_split = len(rows) - next(index for index, row in enumerate(rows) if len(row) > 1)
    mostly_split = widths.total() >= max(0.9 * from_first_split - 1, len(rows) / 3, min(2, len(rows)))
    return has_heading, max(widths.values()) / len(rows) if mostly_split else 0


def _is_header(cells: list[str], known: set[str]) -> bool:
    return _could_be_header(cells) and any(heading_key(cell) in known for cell in cells)


def _could_be_header(cells: list[str]) -> bool:
    return all(count_words(cell) <= 4 and not is_number(cell) for cell in cells)


def _find_header(table: list[list[str]], known: set[str]) -> tuple[list[str], int]:
    """Distinct headings (column numbers where there are none), and the index of the first row of data."""
    width = max(Counter(map(len, table)).items(), key=lambda item: item[::-1], default=(0, 0))[0]
    below_titles = next((i for i, cells in enumerate(table) if sum(map(bool, cells)) >= min(2, width)), 0)
    for index, cells in enumerate(table[:TITLE_ROWS]):
        if _is_header(cells, known) and (index == 0 or len(cells) >= min(2, width)):
            return _distinct(cells), index + 1
    for end in (below_titles + 2, below_titles + 1):  # A row of group headings may lie above the header.
        rows = table[below_titles:end]
        if rows and all(map(_could_be_header, rows)) and _differs_from(rows[-1], table[end:]):
            return _distinct(rows[-1] + [""] * (width - len(rows[-1]))), end
    return _distinct([""] * max(map(len, table), default=0)), below_titles


def _differs_from(header: list[str], rows: list[list[str]]) -> bool:
    """Whether most rows have a number, or more words than a heading would."""
    unlike = sum(not _could_be_header(cells) for cells in rows)
    return unlike > len(rows) / 2 and (len(header) > 1 or count_words(header[0]) == 1)


def _distinct(headings: list[str]) -> list[str]:
    return [
        heading if heading and heading not in headings[:index] else str(index + 1)
        for index, heading in enumerate(headings)
    ]
