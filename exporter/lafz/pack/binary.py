"""The compact format: a gzip of streams, one for each field. docs/format.md specifies it."""

import struct
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import orjson

from lafz.arrays import Ints, offsets
from lafz.pack.rows import Rows, Trie
from lafz.text.tokens import FIRST_WORD_ID
from lafz.text.vocabulary import Vocabulary

FORMAT = "binary"
SUFFIX = ".bin"
_MOST_SHARED_BYTES = 32


def core_file(header: dict[str, Any], vocabulary: Vocabulary, unigram: Ints, trie: Trie) -> bytes:
    return _gzip([_block(orjson.dumps(header)), *_word_streams(vocabulary, unigram), *_row_streams(trie)])


def words_file(vocabulary: Vocabulary, unigram: Ints) -> bytes:
    return _gzip(_word_streams(vocabulary, unigram))


def rows_file(vocabulary: Vocabulary, trie: Trie) -> bytes:
    # These numbers hardly repeat in sequence, so looking for matches would cost time and bytes.
    return _gzip(_row_streams(trie), zlib.Z_RLE)


def _word_streams(vocabulary: Vocabulary, unigram: Ints) -> Iterator[bytes]:
    """Words in key order, each as the bytes that it does not share with the one before."""
    ids = vocabulary.in_key_order
    spelled = [vocabulary.words[word].encode() for word in ids.tolist()]
    heads = np.array([b"", *spelled], f"S{_MOST_SHARED_BYTES}").view(np.uint8).reshape(-1, _MOST_SHARED_BYTES)
    shared = np.logical_and.accumulate((heads[1:] == heads[:-1]) & (heads[1:] != 0), axis=1).sum(axis=1)
    yield from _numbers(shared)
    yield _block(b"\n".join(word[start:] for word, start in zip(spelled, shared.tolist(), strict=True)))
    yield from _numbers(vocabulary.counts[ids])
    yield from _numbers(vocabulary.hidden[FIRST_WORD_ID:].astype(np.int32))
    yield from _numbers(unigram)


def _row_streams(trie: Trie) -> Iterator[bytes]:
    siblings: Ints = np.array([len(trie[0].oldest)] if trie else [], np.int64)
    for rows in trie:
        yield from _numbers(siblings)
        yield from _numbers(_steps(rows.oldest, _firsts(siblings)))
        yield from _numbers((rows.backoff << 1) ^ (rows.backoff >> 31))
        yield from _numbers(rows.length)
        yield from _entry_streams(rows)
        siblings = rows.children


def _entry_streams(rows: Rows) -> Iterator[bytes]:
    """Costs as rises within a row, and symbols as rises within a run of equal cost."""
    row_start = _firsts(rows.length)
    rise = np.diff(rows.cost, prepend=0)
    run_start = row_start | (rise != 0)
    symbols = _steps(rows.symbol, run_start)
    yield from _numbers(rows.cost.compress(row_start))
    yield from _numbers(rise.compress(~row_start))
    yield from _numbers(symbols.compress(run_start))
    yield from _numbers(symbols.compress(~run_start))


def _firsts(lengths: Ints) -> np.ndarray:
    """Flags the first item of each group."""
    bounds = offsets(lengths)
    flags = np.zeros(bounds[-1] + 1, bool)
    flags[bounds] = True
    return flags[:-1]


def _steps(values: Ints, restart: np.ndarray) -> Ints:
    return np.where(restart, values, np.diff(values, prepend=0))


def _numbers(values: Ints) -> Iterator[bytes]:
    """Varints, with all the first bytes together, then all the second bytes: each kind compresses its way."""
    count = struct.pack("<I", len(values))
    while count or len(values):
        more = values > 127
        yield count + (values.astype(np.uint8) | (more.view(np.uint8) << 7)).tobytes()
        count, values = b"", values.compress(more) >> 7


def _block(data: bytes) -> bytes:
    return struct.pack("<I", len(data)) + data


def _gzip(streams: Iterable[bytes], strategy: int = zlib.Z_FILTERED) -> bytes:
    """Each stream starts a deflate block, and so gets a Huffman code of its own."""
    compressor = zlib.compressobj(5, zlib.DEFLATED, 31, 9, strategy)
    blocks = [compressor.compress(stream) + compressor.flush(zlib.Z_BLOCK) for stream in streams]
    return b"".join(blocks) + compressor.flush()
