"""A list that moves to a temporary file as it grows, so that one code path serves every corpus size."""

import pickle
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from threading import Lock
from typing import IO, Any, TypeVar

Item = TypeVar("Item")

MEMORY_LIMIT = 400_000_000
"""Bytes of arrays that one spool holds before further items go to disk."""


@dataclass(frozen=True)
class _OnDisk:
    offset: int


class Spool(Sequence[Item]):
    def __init__(self, items: Iterable[Item] = ()) -> None:
        self._items: list[Item | _OnDisk] = []
        self._bytes = 0
        self._lock = Lock()
        for item in items:
            self.append(item)

    @cached_property
    def _file(self) -> IO[bytes]:
        file = tempfile.TemporaryFile()  # noqa: SIM115 (lives as long as the spool)
        weakref.finalize(self, file.close)
        return file

    def append(self, item: Item) -> None:
        self._bytes += _array_bytes(item)
        if self._bytes <= MEMORY_LIMIT:
            self._items.append(item)
            return
        with self._lock:
            self._items.append(_OnDisk(self._file.seek(0, 2)))
            pickle.dump(item, self._file, protocol=5)

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: Any) -> Any:
        item = self._items[index]
        if not isinstance(item, _OnDisk):
            return item
        with self._lock:
            self._file.seek(item.offset)
            return pickle.load(self._file)

    def __iter__(self) -> Iterator[Item]:
        return (self[index] for index in range(len(self)))


def _array_bytes(item: object) -> int:
    sizes: list[int] = []
    pickle.dumps(item, protocol=5, buffer_callback=lambda buffer: sizes.append(buffer.raw().nbytes))
    return sum(sizes)
