"""Blocks of text -> arrays of token numbers, tokenising each distinct chunk between spaces only once."""

from collections import deque
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa

from lafz.arrays import Ints
from lafz.errors import LafzError
from lafz.text.tokens import BREAK, BREAK_ID, LONGEST_WORD, UNKNOWN, UNKNOWN_ID, Tokenizer
from lafz.workers import parallel_map

MOST_SPELLINGS = 20_000_000
_REMEMBERED_CHUNKS = 2_000_000


class TokenNumbers(dict[str, int]):
    """Numbers tokens as they are first met. Each spelling has its own number."""

    def __init__(self) -> None:
        super().__init__({UNKNOWN: UNKNOWN_ID, BREAK: BREAK_ID})
        self.overlong: deque[str] = deque(maxlen=20)
        """The starts of a few tokens too long to be words, as a script without spaces makes them."""

    def __missing__(self, token: str) -> int:
        if len(token) > LONGEST_WORD:
            self.overlong.append(token[:LONGEST_WORD])
            return UNKNOWN_ID
        number = self[token] = len(self)
        if number > MOST_SPELLINGS:
            raise LafzError(f"The corpus has over {MOST_SPELLINGS:,} different words, so it is hardly prose.")
        return number


class TextEncoder:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self.numbers = TokenNumbers()
        self._tokenizer = tokenizer
        self._chunks: dict[str, tuple[int, ...]] = {}

    def encode(self, blocks: Iterable[bytes]) -> Iterator[Ints]:
        """For each block of whole UTF-8 lines: BREAK, a sentence, BREAK, a sentence, ..., BREAK."""
        for chunks in parallel_map(_cut_into_chunks, blocks):
            if len(self._chunks) > _REMEMBERED_CHUNKS:
                self._chunks.clear()
            known = self._chunks.get
            numbers = [known(chunk) or self.tokenise(chunk) for chunk in chunks.dictionary.to_pylist()]
            tokens = pa.array(numbers, pa.list_(pa.int32())).take(chunks.indices).flatten()
            yield _between_breaks(tokens.to_numpy())

    def tokenise(self, chunk: str) -> tuple[int, ...]:
        numbers = self._chunks[chunk] = tuple(map(self.numbers.__getitem__, self._tokenizer.tokens(chunk)))
        return numbers


def _cut_into_chunks(block: bytes) -> pa.DictionaryArray:
    """Cut after every space and line break, without copying the text."""
    data = np.frombuffer(block, np.uint8)
    cuts = np.concatenate([[0], np.flatnonzero(data[:-1] <= ord(" ")) + 1, [len(data)]])
    return pa.LargeStringArray.from_buffers(
        len(cuts) - 1, pa.py_buffer(cuts), pa.py_buffer(block)
    ).dictionary_encode()


def _between_breaks(tokens: Ints) -> Ints:
    edge = np.array([BREAK_ID], np.int32)
    tokens = np.concatenate([edge, tokens, edge])
    is_break = tokens == BREAK_ID
    return np.delete(tokens, np.flatnonzero(is_break[1:] & is_break[:-1]))
