"""Telling a file's format, and handing it to the parser for it. Parsers are imported only when needed."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from lafz.corpus.blocks import encode_lines
from lafz.corpus.decoding import decode, text_lines
from lafz.corpus.kinds import FORMAT_OF_SUFFIX, UNKNOWN_FORMAT, ZIPPED_DOCUMENTS
from lafz.corpus.report import NotText, Report
from lafz.corpus.streams import HEAD_BYTES, Stream
from lafz.corpus.word_counts import WordCounts, read_plain_list
from lafz.options import Source

_FOREIGN_SIGNATURES = (
    b"%PDF-",
    b"{\\rtf",
    b"\xd0\xcf\x11\xe0",
    b"\x28\xb5\x2f\xfd",
    b"7z\xbc\xaf",
    b"PAR1\x15",
)
_PROLOGUE = rb"\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*-->\s*)*"
_OPENINGS = {
    "wiki": _PROLOGUE + rb"<mediawiki\b",
    "html": _PROLOGUE + rb"<(?:!doctype\s+html|html)\b",
    "json": rb'\s*\{\s*"[^"\n]*"\s*:',
}
_DECLARED_ENCODING = rb"""(?:\A\s*<\?xml[^<>]*encoding|<meta\b[^<>]{0,200}charset)\s*=\s*["']?\s*([\w:.-]+)"""
# Labels that browsers read as another encoding. A declaration that can be read as ASCII is not in UTF-16.
_WEB_LABELS = {
    **dict.fromkeys(("iso-8859-1", "latin1", "us-ascii", "ascii"), "cp1252"),
    **dict.fromkeys(("utf-16", "utf-16le", "utf-16be", "unicode"), "utf-8"),
    "iso-8859-9": "cp1254",
    "iso-8859-8-i": "iso-8859-8",
}


@dataclass(frozen=True)
class Text:
    """A file's text, in blocks of whole lines."""

    blocks: Iterator[bytes]
    may_be_wrapped: bool = False


Contents = Text | WordCounts
Parser = Callable[[Stream, Source], Contents | None]


def parse_plain(stream: Stream, source: Source) -> Text | None:
    start, blocks = _peek(decode(stream, source.encoding or stream.origin.charset))
    return Text(blocks) if start else None


def parse(stream: Stream, source: Source, report: Report, *, as_written: bool) -> Contents | None:
    """None for a file without text. `as_written` adds no blank lines, and looks for no plain list."""
    name, suffix = stream.origin.name, stream.origin.suffix
    if suffix == ".docx" and stream.head.startswith(b"PK"):
        from lafz.corpus.documents import docx_paragraphs

        return _text(docx_paragraphs(stream))
    if (suffix in ZIPPED_DOCUMENTS and stream.head) or stream.head.startswith(_FOREIGN_SIGNATURES):
        raise NotText(name, UNKNOWN_FORMAT, "Save or unpack it as plain text, docx or CSV.")
    start, blocks = _peek(decode(stream, source.encoding or _declared_encoding(stream)))
    if not start:
        return None
    kind = _format_of(stream, start[:HEAD_BYTES], source)
    if kind in ("table", "json"):
        return _parse_records(kind, blocks, stream, source.column, as_written)
    if kind != "text":
        return _parse_markup(kind, blocks, name, report)
    word_counts = None if as_written else read_plain_list(start[:HEAD_BYTES], blocks, name)
    return word_counts or Text(blocks, may_be_wrapped=True)


def _parse_records(
    kind: str, blocks: Iterator[bytes], stream: Stream, column: str | None, as_written: bool
) -> Contents | None:
    from lafz.corpus.documents import without_html
    from lafz.corpus.json_lines import read_json
    from lafz.corpus.tables import read_table

    cells = (read_table if kind == "table" else read_json)(text_lines(blocks), stream.origin, column)
    if isinstance(cells, WordCounts):
        return cells
    if not as_written:
        cells = (without_html(cell) + "\n\n" for cell in cells if cell)
    return _text((line for cell in cells for line in cell.splitlines()), may_be_wrapped=True)


def _parse_markup(kind: str, blocks: Iterator[bytes], name: str, report: Report) -> Text | None:
    from lafz.corpus.documents import html_paragraphs, markdown_paragraphs
    from lafz.corpus.wiki_dumps import dump_paragraphs

    if kind == "wiki":
        return _text(dump_paragraphs(blocks, name, report))
    if kind == "html":
        return _text(html_paragraphs(blocks, name), may_be_wrapped=True)
    if kind == "markdown":
        return _text(markdown_paragraphs(text_lines(blocks)), may_be_wrapped=True)
    raise NotText(name, "it is XML, and not a wiki dump", "Extract its text first.")


def _format_of(stream: Stream, start: bytes, source: Source) -> str:
    """By the name's ending; but .txt, .xml and an unknown ending say less than the first characters do."""
    kind = FORMAT_OF_SUFFIX.get(stream.origin.suffix)
    if kind not in (None, "text", "xml"):
        return str(kind)
    opening = next((found for found, pattern in _OPENINGS.items() if re.match(pattern, start, re.I)), None)
    alone = not stream.origin.optional and source.column and kind is None
    return opening or ("table" if alone else kind or "text")


def _declared_encoding(stream: Stream) -> str | None:
    label = stream.origin.charset
    if label and label.startswith("utf-16"):
        return label
    is_markup = FORMAT_OF_SUFFIX.get(stream.origin.suffix) in ("html", "xml") or any(
        re.match(_OPENINGS[kind], stream.head, re.I) for kind in ("html", "wiki")
    )
    if not label and is_markup and (declared := re.search(_DECLARED_ENCODING, stream.head, re.I)):
        label = declared[1].decode().lower()
    return label and _WEB_LABELS.get(label, label)


def _text(paragraphs: Iterable[str], *, may_be_wrapped: bool = False) -> Text | None:
    start, blocks = _peek(encode_lines(paragraphs))
    return Text(blocks, may_be_wrapped) if start else None


def _peek(blocks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """The first block that is not blank, and the blocks from it on."""
    start = next((block for block in blocks if not block.isspace()), b"")
    return start, chain([start], blocks)
