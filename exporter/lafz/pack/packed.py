"""A model as bytes: its files, named by their content, and its entry in the site's index."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import orjson

from lafz.reader.index import integrity

_INDEX_FRAME = 64
"""Room for what the index holds around an entry."""


@dataclass
class PackedModel:
    entry: dict[str, Any]
    files: dict[str, bytes]
    """By path, relative to the site's `models/` folder."""

    @property
    def size(self) -> int:
        """All the bytes that this model adds under `models/`."""
        return sum(map(len, self.files.values())) + len(orjson.dumps(self.entry)) + _INDEX_FRAME

    def add_file(self, stem: str, suffix: str, data: bytes) -> dict[str, Any]:
        """Store a file, and return the reference by which the entry names it."""
        path = f"{self.entry['name']}/{stem}-{sha256(data).hexdigest()[:12]}{suffix}"
        self.files[path] = data
        return {"path": path, "bytes": len(data), "integrity": integrity(data)}
