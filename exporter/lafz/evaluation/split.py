"""A corpus -> its training, tuning and test parts, without repeats and cut between documents."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from lafz.corpus import CorpusReader
from lafz.corpus.repeats import RepeatFilter
from lafz.errors import LafzError
from lafz.evaluation.cases import running_text
from lafz.options import ModelOptions, Source
from lafz.progress import Progress

HELD_OUT_SHARE = 0.1

_SEED = 1
_LARGEST_DOCUMENT_SHARE = 0.2
_PASSAGES = 2_000


@dataclass(frozen=True)
class Split:
    """Documents of whole lines. Those for training are shuffled, so any start of them is a smaller corpus."""

    training: list[bytes]
    tuning: list[bytes]
    test: list[bytes]
    notes: list[str]


def split_corpus(options: ModelOptions, test: Source | None, progress: Progress) -> Split:
    """A test file is read first, so that the corpus loses the paragraphs that it shares with it."""
    reader = CorpusReader(replace(options, keep_repeats=True), progress)
    drop_repeats = bytes if options.keep_repeats else RepeatFilter(reader.report).drop_repeats

    def documents_of(reader: CorpusReader, source: Source) -> list[bytes]:
        text = b"".join(map(drop_repeats, running_text(reader, source)))
        return [document + b"\n" for document in re.split(rb"\n\n+", text.strip(b"\n")) if document.strip()]

    tested = (
        documents_of(CorpusReader(replace(options, sources=(test,), keep_repeats=True)), test) if test else []
    )
    whole = [document for source in options.sources for document in documents_of(reader, source)]
    size = sum(map(len, whole))
    documents = [piece for document in whole for piece in _pieces(document, size)]
    notes = reader.report.notes
    if len(documents) > len(whole):
        notes.append("A document too large to hold out whole was cut into passages of consecutive lines.")
    if len(documents) < (2 if test else 3):
        raise LafzError("The corpus has too few lines to hold some out for tuning and testing.")
    random.Random(_SEED).shuffle(documents)
    if not test:
        tested, documents = _hold_out(documents)
    tuning, training = _hold_out(documents)
    return Split(training, tuning, tested, notes)


def _pieces(document: bytes, corpus_size: int) -> Iterator[bytes]:
    """A corpus of a few books, or with no blank lines at all, cannot be split by document."""
    length = (
        len(document) if len(document) <= _LARGEST_DOCUMENT_SHARE * corpus_size else corpus_size // _PASSAGES
    )
    start = 0
    while start < len(document):
        end = document.index(b"\n", min(start + length, len(document) - 1)) + 1
        yield document[start:end]
        start = end


def _hold_out(documents: list[bytes]) -> tuple[list[bytes], list[bytes]]:
    count = max(1, round(HELD_OUT_SHARE * len(documents)))
    return documents[:count], documents[count:]
