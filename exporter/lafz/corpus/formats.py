"""Telling a file's format, and handing it to the parser for it. Parsers are imported only when needed."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from lafz.corpus.decoding import decode
from lafz.corpus.report import Report
from lafz.corpus.streams import Stream
from lafz.corpus.word_counts import WordCounts
from lafz.options import Source


@dataclass(frozen=True)
class Text:
    """A file's text, in blocks of whole lines."""

    blocks: Iterator[bytes]
    may_be_wrapped: bool = False


Contents = Text | WordCounts


def parse(stream: Stream, source: Source, report: Report, *, as_written: bool) -> Contents | None:
    """None for an empty file."""
    blocks = decode(stream, source.encoding)
    first = next((block for block in blocks if not block.isspace()), None)
    return None if first is None else Text(chain([first], blocks), may_be_wrapped=True)
