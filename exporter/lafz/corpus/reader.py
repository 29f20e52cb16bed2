"""The stages of reading, put together: locate, unpack, parse, unwrap, drop repeats."""

import os
import re
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain

from lafz.corpus.archives import Unpacker
from lafz.corpus.blocks import divide, gather
from lafz.corpus.decoding import text_lines
from lafz.corpus.formats import Contents, Parser, parse, parse_plain
from lafz.corpus.locations import check_exists, name_of, open_location
from lafz.corpus.report import NotText, Report
from lafz.corpus.unwrapping import unwrap
from lafz.corpus.word_counts import WordCounts
from lafz.errors import LafzError
from lafz.options import Location, ModelOptions, Source
from lafz.progress import Progress, silent

_TERMINAL_CODE = re.compile(rb"\x1b\[[0-9;:?]*[A-Za-z]")


class CorpusReader:
    """Reads the sources of one model."""

    def __init__(self, options: ModelOptions, progress: Progress = silent) -> None:
        from lafz.corpus.repeats import RepeatFilter

        for source in options.sources:  # A mistyped last source should not wait for the first to be counted.
            check_exists(source.location)
        self.report = Report()
        self._options = options
        self._progress = progress
        self._pooled_repeats = RepeatFilter(self.report)
        self._empty: list[Source] = []

    def read(self, source: Source) -> Iterator[bytes | WordCounts]:
        """Blocks of valid UTF-8, a paragraph a line; a blank line ends a document. Word lists come last."""
        word_lists: list[WordCounts] = []
        found = False
        for block in self._drop_repeats(gather(self._paragraphs(source, word_lists)), source):
            found = True
            yield block
        yield from word_lists
        if not found and not word_lists:
            self._note_empty(source)

    def _paragraphs(self, source: Source, word_lists: list[WordCounts]) -> Iterator[bytes]:
        as_written = self._options.tokenized
        parser = partial(parse, report=self.report, as_written=as_written)
        for contents in _read_files(source, parser, self.report, self._progress):
            if isinstance(contents, WordCounts):
                word_lists.append(contents)
            elif as_written:
                yield from contents.blocks
            else:
                blocks = divide(map(_without_colours, contents.blocks))
                yield from unwrap(blocks, self.report) if contents.may_be_wrapped else blocks
                yield b"\n"

    def _drop_repeats(self, blocks: Iterator[bytes], source: Source) -> Iterator[bytes]:
        from lafz.corpus.repeats import RepeatFilter

        if self._options.tokenized or self._options.keep_repeats:
            return blocks
        # A source with a share of its own must not lose text just because another source has it too.
        repeats = self._pooled_repeats if self._is_pooled(source) else RepeatFilter(self.report)
        return map(repeats.drop_repeats, blocks)

    def _is_pooled(self, source: Source) -> bool:
        return source.weight is None and self._options.tune_on is None

    def _note_empty(self, source: Source) -> None:
        """One empty file among many is only skipped."""
        self._empty.append(source)
        if not self._is_pooled(source) or len(self._empty) >= len(self._options.sources):
            raise _no_text(source.location, self.report)


def read_lines(
    path: Location,
    *,
    encoding: str | None = None,
    column: str | None = None,
    plain: bool = False,
) -> Iterator[str]:
    """The lines of any source, without their ends. Nothing is dropped or joined.

    With `plain`, a file is only unpacked and decoded, whatever its format: a table keeps all its columns.
    """
    source, report = Source(os.fspath(path), encoding=encoding, column=column), Report()
    parser = parse_plain if plain else partial(parse, report=report, as_written=True)
    found = False
    for contents in _read_files(source, parser, report, silent):
        found = True
        yield from contents.counts if isinstance(contents, WordCounts) else text_lines(contents.blocks)
    if not found:
        raise _no_text(source.location, report)


def _read_files(source: Source, parser: Parser, report: Report, progress: Progress) -> Iterator[Contents]:
    """The contents of each file that has any."""
    with closing(open_location(source.location, report, progress)) as files:
        for stream in chain.from_iterable(Unpacker(file, report).files() for file in files):
            try:
                contents = parser(stream, source)
            except NotText as error:
                if not stream.origin.optional:
                    raise
                report.skip(stream.origin.name, error.reason)
                continue
            if contents is None:
                report.skip(stream.origin.name, "it is empty")
            else:
                yield contents


def _without_colours(block: bytes) -> bytes:
    """A terminal's codes, as from `grep --color`, end in a letter that would stick to the next word."""
    return _TERMINAL_CODE.sub(b"", block) if b"\x1b" in block else block


def _no_text(location: str, report: Report) -> LafzError:
    name = name_of(location)
    if report.skipped == {"it is empty": [name]}:
        return LafzError(f"{name} is empty: it holds no text.")
    return LafzError(" ".join([f"{name} holds no text.", *report.skip_notes]))
