"""One file's bytes, wherever they come from, readable once and with a look at their start."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

CHUNK_BYTES = 2**20
HEAD_BYTES = 2**16


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


@dataclass(frozen=True)
class Origin:
    """What is known of a file before its bytes are read."""

    name: str
    """How messages refer to it."""
    filename: str
    """The last part of its name, whose ending tells the format."""
    optional: bool = False
    """Found by a scan or a glob, and so skipped if it holds no text."""
    charset: str | None = None
    """The encoding that a web server declared."""

    @property
    def suffix(self) -> str:
        stem, dot, ending = self.filename.rpartition(".")
        return dot + ending.lower() if stem else ""


class Stream(io.RawIOBase):
    """Chunks of bytes, to be taken as they are or read like a file."""

    def __init__(self, origin: Origin, chunks: Iterator[bytes]) -> None:
        first = next(chunks, b"")
        self.origin = origin
        self.head = first[:HEAD_BYTES]
        self.position = 0
        self._chunks = chain([first], chunks)
        self._unread = memoryview(b"")

    def chunks(self) -> Iterator[bytes]:
        for chunk in self._chunks:
            self.position += len(chunk)
            yield chunk

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        if not self._unread:
            self._unread = memoryview(next(self._chunks, b""))
        target = memoryview(buffer)
        size = min(len(target), len(self._unread))
        target[:size] = self._unread[:size]
        self._unread = self._unread[size:]
        self.position += size
        return size


def chunks_of(file: Readable) -> Iterator[bytes]:
    while chunk := file.read(CHUNK_BYTES):
        yield chunk
