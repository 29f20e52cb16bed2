"""JSON Lines, and a JSON list of the same records."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from lafz.corpus.columns import SAMPLE_RECORDS, choose_column
from lafz.corpus.report import NotText
from lafz.corpus.streams import Origin
from lafz.corpus.word_counts import ListLayout, WordCounts, find_layout, read_word_counts
from lafz.errors import LafzError

LARGEST_VALUE = 200_000_000
"""Characters, in JSON that is not one value a line and so must be held whole."""

Record = dict[str, str]
"""Fields by their dotted paths. A record that is only a string has the field `text`."""

# Unlike orjson, it takes NaN and half a surrogate pair, which pandas and cut tweets leave in real files.
_DECODER = json.JSONDecoder(strict=False, parse_int=str, parse_float=str)
_GAP = re.compile(r"[\s,\ufeff\x1a\x1e]*")


def read_json(lines: Iterator[str], origin: Origin, column: str | None) -> Iterator[str] | WordCounts:
    """The text field of each record, or the counts if the records are words with their frequencies."""
    values = _values(lines, origin.name)
    start = list(islice(values, 2))
    if len(start) == 1 and isinstance(whole := start[0], dict):
        if (
            column is None
            and len(whole) > 1
            and all(isinstance(v, str) and v.isdigit() for v in whole.values())
        ):
            return read_word_counts(((1, [*item]) for item in whole.items()), ListLayout(0, 1), origin.name)
        if origin.optional and origin.suffix == ".json" and column is None:
            raise NotText(origin.name, "it is JSON, but not a list of records")
    records: Iterator[Record] = map(_fields, chain.from_iterable(map(_items, chain(start, values))))
    sample = list(islice(records, SAMPLE_RECORDS))
    if not sample:
        return iter(())
    headings = list(dict.fromkeys(chain.from_iterable(sample)))
    records = chain(sample, records)
    if column is None and (layout := find_layout([headings, *(_row(r, headings) for r in sample)])):
        rows = chain([headings], (_row(record, headings) for record in records))
        return read_word_counts(enumerate(rows), layout, origin.name)
    field = choose_column(
        {h: [record.get(h, "") for record in sample] for h in headings}, column, origin.name
    )
    return (record.get(field, "").replace("\0", " ") for record in records)


def _values(lines: Iterator[str], name: str) -> Iterator[Any]:
    """A value a line; or, if the first line is not a whole value, the values of the whole text."""
    first = True
    for number, line in enumerate(lines, 1):
        if first and line.strip():
            first = False
            if not _is_whole(line):
                yield from _decode(_rest(chain([line], lines), name), number, name)
                return
        yield from _decode(line, number, name)


def _is_whole(line: str) -> bool:
    return line.rstrip().rstrip(",").endswith(("}", "]", '"')) and line.strip() not in ("{", "[")


def _rest(lines: Iterator[str], name: str) -> str:
    held, size = [], 0
    for line in lines:
        held.append(line)
        size += len(line) + 1
        if size > LARGEST_VALUE:
            raise LafzError(
                f"{name} is JSON of more than {LARGEST_VALUE // 10**6} MB, which is the limit. "
                "Save it as JSON Lines, one record a line."
            )
    return "\n".join(held)


def _decode(text: str, first_line: int, name: str) -> Iterator[Any]:
    place = 0
    while (gap := _GAP.match(text, place)) and gap.end() < len(text):
        try:
            value, place = _DECODER.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            where = f"{name}, line {first_line + error.lineno - 1}, column {error.colno}"
            raise LafzError(f"{where}: this is not JSON ({error.msg}).") from None
        except RecursionError:
            raise LafzError(f"{name}, line {first_line}: the JSON is nested too deeply.") from None
        yield value


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _fields(record: Any) -> Record:
    """A list's items share their list's path, each as a paragraph of that field."""
    found: dict[str, list[str]] = {}
    pending = [("", record)]
    while pending:
        path, value = pending.pop()
        if isinstance(value, str):
            found.setdefault(path or "text", []).append(value)
        elif isinstance(value, dict):
            pending += [(f"{path}.{key}" if path else key, item) for key, item in reversed(value.items())]
        elif isinstance(value, list):
            pending += [(path, item) for item in reversed(value)]
    return {path: "\n\n".join(texts) for path, texts in found.items()}


def _row(record: Record, headings: list[str]) -> list[str]:
    return [record.get(heading, "") for heading in headings]
