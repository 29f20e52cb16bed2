"""Blocks of text -> arrays of token numbers.

Text repeats itself, so Arrow finds the distinct chunks between spaces, one pattern cuts all of
those into pieces, and only each distinct piece is looked at in Python.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lafz.arrays import Ints, offsets
from lafz.errors import LafzError
from lafz.text.tokens import BREAK, BREAK_ID, LONGEST_WORD, UNKNOWN, Tokenizer
from lafz.workers import parallel_map

MOST_SPELLINGS = 20_000_000
_BATCH_CHUNKS = 6_000_000
"""Blocks are tokenised together until they list this many chunks."""
_BATCH_BLOCKS = 128


class TextEncoder:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self.spellings = pa.array([UNKNOWN, BREAK], pa.large_string())
        """By token number, in the order in which they were met."""
        self.overlong: deque[str] = deque(maxlen=20)
        """The starts of a few tokens too long to be words, as a script without spaces makes them."""
        self.tokenizer = tokenizer

    def encode(self, blocks: Iterable[bytes]) -> Iterator[Ints]:
        """For each block of whole UTF-8 lines: BREAK, a sentence, BREAK, a sentence, ..., BREAK."""
        batch: list[pa.DictionaryArray] = []
        for chunks in parallel_map(_cut_into_chunks, blocks):
            batch.append(chunks)
            if len(batch) == _BATCH_BLOCKS or sum(len(block.dictionary) for block in batch) > _BATCH_CHUNKS:
                yield from self._encode_batch(batch)
                batch = []
        if batch:
            yield from self._encode_batch(batch)

    def number(self, phrases: Iterable[Sequence[str]]) -> pa.LargeListArray:
        """The numbers of each phrase's tokens."""
        lists = pa.array(phrases, pa.large_list(pa.large_string()))
        is_overlong = pc.greater(pc.utf8_length(lists.values), LONGEST_WORD)
        self.overlong.extend(token[:LONGEST_WORD] for token in lists.values.filter(is_overlong).to_pylist())
        known = len(self.spellings)
        tokens = pc.if_else(is_overlong, UNKNOWN, lists.values)
        numbered = pa.concat_arrays([self.spellings, tokens]).dictionary_encode()
        self.spellings = numbered.dictionary
        if len(self.spellings) > MOST_SPELLINGS:
            raise LafzError(f"The corpus has over {MOST_SPELLINGS:,} different words, so it is hardly prose.")
        return pa.LargeListArray.from_arrays(lists.offsets, numbered.indices[known:])

    def _encode_batch(self, batch: list[pa.DictionaryArray]) -> Iterator[Ints]:
        distinct = pa.concat_arrays([block.dictionary for block in batch]).dictionary_encode()
        tokens_of_chunk = self._tokenise(distinct.dictionary)
        bounds = offsets(np.array([len(block.dictionary) for block in batch]))
        own_chunks = np.split(distinct.indices.to_numpy(), bounds[1:-1])
        return parallel_map(partial(_spell_out, tokens_of_chunk), zip(batch, own_chunks, strict=True))

    def _tokenise(self, chunks: pa.LargeStringArray) -> pa.ListArray:
        """The token numbers of each chunk."""
        _, ends, data = chunks.buffers()
        text = str(memoryview(data)[: np.frombuffer(ends, np.int64)[len(chunks)]], "utf-8")
        # Normalising can add spaces but never a control character, so those still mark the chunks' ends.
        pieces = pa.array(
            self.tokenizer.pieces(text.replace(" ", "\t")), pa.large_string()
        ).dictionary_encode()
        numbers = self.number(map(self.tokenizer.tokens_of_piece, pieces.dictionary.to_pylist()))
        in_order = numbers.take(pieces.indices)
        is_end = pc.less(pieces.dictionary, " ").take(pieces.indices).to_numpy(zero_copy_only=False)
        bounds = in_order.offsets.to_numpy().take(np.concatenate([[0], np.flatnonzero(is_end) + 1]))
        return pa.LargeListArray.from_arrays(bounds, in_order.values)


def _cut_into_chunks(block: bytes) -> pa.DictionaryArray:
    """Each chunk ends with its one space or control character. The text is not copied."""
    cuts = np.concatenate([[0], np.flatnonzero(np.frombuffer(block, np.uint8) <= ord(" ")) + 1])
    chunks = pa.LargeStringArray.from_buffers(len(cuts) - 1, pa.py_buffer(cuts), pa.py_buffer(block))
    return chunks.dictionary_encode()


def _spell_out(tokens_of_chunk: pa.ListArray, block: tuple[pa.DictionaryArray, Ints]) -> Ints:
    chunks, own_chunks = block
    edge = np.array([BREAK_ID], np.int32)
    tokens = np.concatenate(
        [edge, tokens_of_chunk.take(own_chunks).take(chunks.indices).values.to_numpy(), edge]
    )
    is_break = tokens == BREAK_ID
    return np.delete(tokens, np.flatnonzero(is_break[1:] & is_break[:-1]))
