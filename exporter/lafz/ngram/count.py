"""Sentences -> the n-grams of every order, counted by sorting, one part at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from lafz.arrays import Ints, join_keys, number_runs, offsets, run_starts, sort_order
from lafz.ngram.tables import CountedPart, Ngrams
from lafz.progress import Progress, silent
from lafz.spool import Spool
from lafz.text.tokens import BREAK_ID
from lafz.workers import parallel_map

PART_TOKENS = 250_000
"""About as many as stay in the processor's cache while they are counted."""
_MOST_PARTS = 250


@dataclass(frozen=True)
class Counts:
    order: int
    unigram: Ints
    """By word id: how often it came next."""
    parts: Sequence[CountedPart]

    def up_to(self, order: int) -> "Counts":
        """The same counts without the longer n-grams."""
        return replace(self, order=order, parts=Spool(part[: order - 1] for part in self.parts if order > 1))


def count_ngrams(
    blocks: Sequence[Ints], vocabulary_size: int, order: int, progress: Progress = silent
) -> Counts:
    """Each block holds word ids: BREAK, a sentence, BREAK, ..., BREAK."""
    return count_sources([blocks], vocabulary_size, order, progress)[0]


def count_sources(
    sources: Sequence[Sequence[Ints]], vocabulary_size: int, order: int, progress: Progress = silent
) -> list[Counts]:
    """Count each source by itself, cutting all into parts at the same words."""
    unigrams = [_count_words(blocks, vocabulary_size) for blocks in sources]
    if order == 1:
        return [Counts(order, unigram, []) for unigram in unigrams]
    part_of_word = _share_out(np.sum(unigrams, axis=0))
    part_count = int(part_of_word[-1]) + 1
    counted = []
    for blocks, unigram in zip(sources, unigrams, strict=True):
        pieces: Spool[Ints] = Spool()
        for block_pieces in parallel_map(partial(_windows_by_part, part_of_word, order), blocks):
            for piece in block_pieces:
                pieces.append(piece)
        parts: Spool[CountedPart] = Spool()
        for part in parallel_map(partial(_count_part, pieces, part_count, order), range(part_count)):
            parts.append(part)
            progress("Counting", len(parts), part_count)
        counted.append(Counts(order, unigram, parts))
    return counted


def _count_words(blocks: Iterable[Ints], vocabulary_size: int) -> Ints:
    counts = np.zeros(vocabulary_size, np.int64)
    for block in blocks:
        np.add.at(counts, block[1:], 1)
    return counts


def _share_out(word_counts: Ints) -> Ints:
    """A part for each word, so that the parts hold runs of words with about as many sightings."""
    before = offsets(word_counts)
    part_tokens = max(PART_TOKENS, before[-1] // _MOST_PARTS)
    return number_runs(run_starts(before[:-1] // part_tokens)).astype(np.uint8)


def _windows_by_part(part_of_word: Ints, order: int, block: Ints) -> list[Ints]:
    """For each part, a column for each of its tokens: row 0 is the token, and row d the word d before it."""
    part = part_of_word.take(block[:-1])
    positions = np.argsort(part, kind="stable") + 1
    bounds = offsets(np.bincount(part, minlength=int(part_of_word[-1]) + 1))
    windows = np.stack([block.take(positions - back, mode="clip") for back in range(order)])
    return [piece.copy() for piece in np.split(windows, bounds[1:-1], axis=1)]


def _count_part(pieces: Sequence[Ints], part_count: int, order: int, part_number: int) -> CountedPart:
    own_pieces = [pieces[index] for index in range(part_number, len(pieces), part_count)]
    windows = np.concatenate([np.empty((order, 0), np.int32), *own_pieces], axis=1)
    part: CountedPart = []
    tokens = np.arange(windows.shape[1])
    lower = windows[0]
    for older_words in windows[1:]:
        oldest = older_words.take(tokens)
        by_ngram, keys = sort_order(join_keys(oldest, lower))
        starts = run_starts(keys)
        firsts = np.flatnonzero(starts)
        examples = by_ngram.take(firsts)
        count = np.diff(firsts, append=len(keys)).astype(np.int32)
        part.append(
            group_by_history(oldest.take(examples), lower.take(examples), count, part[-1] if part else None)
        )
        if len(part) < order - 1:
            # A history never reaches back past the start of its sentence.
            goes_on = oldest.take(by_ngram) != BREAK_ID
            tokens, lower = tokens.take(by_ngram).compress(goes_on), number_runs(starts).compress(goes_on)
    return part


def group_by_history(oldest: Ints, lower: Ints, count: Ints, below: Ngrams | None) -> Ngrams:
    """The arguments are by n-gram, sorted by `oldest` and then `lower`. `below` is the order under them."""
    parent = below.history.take(lower) if below else np.zeros(len(lower), np.int32)
    starts = run_starts(oldest, parent)
    firsts = np.flatnonzero(starts)
    return Ngrams(oldest.take(firsts), parent.take(firsts), number_runs(starts), lower, count)
