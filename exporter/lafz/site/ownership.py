"""Which files of a folder lafz wrote, and so may replace or delete.

A site lists its files and their checksums in `lafz-site.json`. A single HTML file travels alone,
so it ends with a checksum of itself instead.
"""

import re
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

import orjson

from lafz.errors import LafzError

LEDGER = "lafz-site.json"
_FORMAT = 1
_PLAIN_PATH = re.compile(r"(?:[\w-][\w.-]*/)*\.?[\w-][\w.-]*")


def checksum(data: bytes) -> str:
    # Git on Windows rewrites line ends, which is no edit.
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]


@dataclass
class Ledger:
    checksums: dict[str, list[str]] = field(default_factory=dict)
    """By path. A file has two while a build swaps it, so that a build killed there is still recognised."""
    settings: dict[str, Any] = field(default_factory=dict)
    """The site's options, for a later build that only adds a model."""

    @classmethod
    def read(cls, folder: Path) -> "Ledger":
        path = folder / LEDGER
        if not path.exists():
            return cls()
        try:
            stored = orjson.loads(path.read_bytes())
            if stored["format"] > _FORMAT:
                raise LafzError(f"A newer lafz wrote {folder}. Upgrade lafz, or build into another folder.")
            # Only paths inside the folder, whoever wrote the list.
            files = {
                name: list(sums) for name, sums in stored["files"].items() if _PLAIN_PATH.fullmatch(name)
            }
            return cls(files, dict(stored["settings"]))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise LafzError(
                f"{path} is damaged, so lafz cannot tell its own files from yours. Build into another folder."
            ) from error

    def to_bytes(self) -> bytes:
        stored = {"format": _FORMAT, "settings": self.settings, "files": self.checksums}
        return orjson.dumps(stored, option=orjson.OPT_SORT_KEYS | orjson.OPT_APPEND_NEWLINE)

    def owns(self, folder: Path, name: str) -> bool:
        """Whether this file is one that lafz wrote, and holds nobody's edits."""
        path = folder / name
        if path.is_symlink() or not path.is_file():
            return False
        if name in self.checksums:
            # A changed model file is damaged, not edited: no reader accepts it, and a rebuild is the remedy.
            is_model = name.startswith("models/")
            if is_model or checksum(path.read_bytes()) in self.checksums[name]:
                return True
        return is_sealed(path)


def seal(page: bytes) -> bytes:
    return page + f"<!-- lafz {checksum(page)} -->\n".encode()


def is_sealed(path: Path) -> bool:
    if path.suffix.lower() != ".html" or not path.is_file():
        return False
    content = path.read_bytes()
    page = content.rpartition(b"<!-- lafz ")[0]
    return checksum(seal(page)) == checksum(content)
