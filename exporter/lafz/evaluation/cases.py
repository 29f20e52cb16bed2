"""A test text -> a fixed sample of its words, each with the text before it."""

import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from lafz.corpus import CorpusReader, WordCounts
from lafz.corpus.decoding import text_lines
from lafz.errors import LafzError
from lafz.options import Location, ModelOptions, Source
from lafz.text.profile import Profile
from lafz.text.spelling import normalise
from lafz.text.tokens import Tokenizer

SAMPLE_WORDS = 20_000

_CHUNK = re.compile(r"[^\x00-\x20]+")
_LONGEST_CONTEXT = 5_000


class Case(NamedTuple):
    """One word to predict."""

    line: str
    start: int
    word: str
    typed: str
    """The word without its optional marks, as a typist enters it."""
    line_number: int
    """Counts the sample's lines, from 0."""

    @property
    def before(self) -> str:
        return self.line[max(0, self.start - _LONGEST_CONTEXT) : self.start]

    def queries(self) -> Iterator[str]:
        """The text before the caret after 0, 1, 2... letters, short of the whole word."""
        before = self.before
        return (before + self.typed[:letters] for letters in range(len(self.typed)))


def running_text(reader: CorpusReader, source: Source) -> Iterator[bytes]:
    for piece in reader.read(source):
        if isinstance(piece, WordCounts):
            raise LafzError(
                f"{source.location} holds a word-frequency list, and measuring needs running text."
            )
        yield piece


def read_test(
    test: Location, *, tokenized: bool, encoding: str | None = None, column: str | None = None
) -> list[str]:
    """The paragraphs, read as a corpus is, except that repeats stay."""
    source = Source(os.fspath(test), encoding=encoding, column=column)
    reader = CorpusReader(ModelOptions((source,), tokenized=tokenized, keep_repeats=True))
    return filled_lines(running_text(reader, source))


def filled_lines(blocks: Iterable[bytes]) -> list[str]:
    return [stripped for line in text_lines(blocks) if (stripped := line.strip(" \t"))]


def shuffled(lines: Iterable[str]) -> list[str]:
    """An order that depends on the lines alone, so that any start of it is a fair and repeatable sample."""
    return sorted(lines, key=lambda line: zlib.crc32(line.encode()))


def check_sample_size(words: int) -> None:
    if words < 1:
        raise LafzError(f"The sample must have at least 1 word, not {words}.")


def sample_cases(
    lines: Sequence[str], tokenizer: Tokenizer, profile: Profile, words: int = SAMPLE_WORDS
) -> list[Case]:
    """The first `words` words of the shuffled lines, in the order in which they are typed."""
    check_sample_size(words)
    without_marks = dict.fromkeys(map(ord, profile.ignored))
    cases = (
        Case(line, start, word, word.translate(without_marks) or word, number)
        for number, line in enumerate(map(str if tokenizer.tokenized else _as_tokenised, shuffled(lines)))
        for start, word in _words_of(line, tokenizer)
    )
    if sample := list(islice(cases, min(words, sys.maxsize))):
        return sample
    raise LafzError("The test text holds no words.")


def _as_tokenised(line: str) -> str:
    """Twice, since a letter and its mark compose once a tatweel between them has gone."""
    return normalise(normalise(line))


def _words_of(line: str, tokenizer: Tokenizer) -> Iterator[tuple[int, str]]:
    for chunk in _CHUNK.finditer(line):
        position = chunk.start()
        for word in filter(tokenizer.is_word, tokenizer.tokens(chunk[0])):
            start = line.index(word, position)
            yield start, word
            position = start + len(word)
