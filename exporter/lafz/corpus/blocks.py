"""Text in blocks of a size that suits the stages after reading."""

from collections.abc import Iterable, Iterator

from lafz.corpus.streams import CHUNK_BYTES

SMALLEST_BLOCK = CHUNK_BYTES * 3 // 4
LARGEST_BLOCK = CHUNK_BYTES * 4

_BREAKS = (b"\n", b". ", "۔ ".encode(), "। ".encode(), b" ", b"\t")


def encode_lines(lines: Iterable[str]) -> Iterator[bytes]:
    return gather(line.encode(errors="replace") + b"\n" for line in lines)


def gather(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Small pieces, joined into blocks."""
    held: list[bytes] = []
    size = 0
    for piece in pieces:
        held.append(piece)
        size += len(piece)
        if size >= SMALLEST_BLOCK:
            yield b"".join(held)
            held, size = [], 0
    if size:
        yield b"".join(held)


def divide(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Cuts a line of many megabytes into paragraphs, at a sentence's end where there is one."""
    for block in blocks:
        start = 0
        while len(block) - start > LARGEST_BLOCK:
            end = _break_after(block, start + CHUNK_BYTES)
            yield block[start:end].removesuffix(b"\n") + b"\n"
            start = end
        yield block[start:]


def _break_after(block: bytes, place: int) -> int:
    for mark in _BREAKS:
        if (found := block.find(mark, place, place + CHUNK_BYTES)) >= 0:
            return found + len(mark)
    while block[place] & 0xC0 == 0x80:  # Inside a character.
        place += 1
    return place
