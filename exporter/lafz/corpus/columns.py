"""Which column of a table, or field of a record, holds the text."""

import re
from collections.abc import Mapping, Sequence

from lafz.corpus.report import NotText, listed
from lafz.errors import LafzError

TEXT_HEADINGS = {
    *("text", "full_text", "content", "body", "sentence", "paragraph", "article"),
    *("message", "tweet", "utterance", "review", "comment"),
}
SAMPLE_RECORDS = 200

_EVIDENT_SHARE = 0.8
_WORD = re.compile(r"(?<!\S)[^\s\w]{0,3}[^\W\d_][^\s\d_/@]*(?!\S)")


def heading_key(heading: str) -> str:
    """`Full Text` and `full_text` are one heading."""
    return re.sub(r"[\s_-]+", "_", heading.strip().casefold())


def choose_column(columns: Mapping[str, Sequence[str]], wanted: str | None, name: str) -> str:
    """A key of `columns`, which holds a sample of each column's cells. `wanted` is a heading or a number."""
    if wanted is not None:
        return _find(list(columns), wanted, name)
    if "text" in map(heading_key, columns):
        return _find(list(columns), "text", name)
    words = {heading: sum(map(count_words, cells)) for heading, cells in columns.items()}
    words = {heading: count for heading, count in words.items() if count}
    if not words:
        raise NotText(name, "it has no column of text")
    # Names and labels are a word or so each, so only the words after a cell's first show prose.
    prose = {heading: sum(max(0, count_words(cell) - 1) for cell in columns[heading]) for heading in words}
    named = [heading for heading in words if heading_key(heading.rpartition(".")[2]) in TEXT_HEADINGS]
    if len(named) == 1 and 2 * prose[named[0]] >= max(prose.values()):
        return named[0]
    fullest = max(prose, key=prose.__getitem__)
    if len(words) == 1 or prose[fullest] > _EVIDENT_SHARE * sum(prose.values()):
        return fullest
    raise LafzError(f"{name} has text in several columns: {_quoted(list(words))}. Choose one with --column.")


def count_words(cell: str) -> int:
    """Numbers, dates, codes and addresses are not words."""
    return len(_WORD.findall(cell[:2000]))


def _find(headings: list[str], wanted: str, name: str) -> str:
    if wanted in headings:
        return wanted
    for number, heading in enumerate(headings, 1):
        if heading_key(wanted) in (heading_key(heading), str(number)):
            return heading
    raise LafzError(f"{name} has no column {wanted!r}. Give --column one of: {_quoted(headings)}.")


def _quoted(headings: list[str]) -> str:
    return listed([repr(heading[:40]) for heading in headings])
