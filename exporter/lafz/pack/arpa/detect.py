"""Whether a source is an ARPA model. Every build asks, so this reads little and imports little."""

import bz2
import gzip
import lzma
import re
import sys
import zlib
from collections.abc import Callable
from io import BufferedIOBase, BufferedReader
from pathlib import Path

OPENERS: dict[str, Callable[..., BufferedIOBase]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}

_NAME = re.compile(r"\.arpa(\.(gz|bz2|xz|zip))?$", re.IGNORECASE)
_START = re.compile(rb"^(\xef\xbb\xbf)?[ \t]*\\data\\\s+ngram\s+1\s*=", re.MULTILINE)
_HEAD_BYTES = 4096


def is_arpa(location: str) -> bool:
    """By its name, or else by the start of a file or of standard input."""
    if location == "-":
        return isinstance(sys.stdin.buffer, BufferedReader) and bool(_START.search(sys.stdin.buffer.peek()))
    return bool(_NAME.search(location)) or starts_as_arpa(Path(location))


def starts_as_arpa(path: Path) -> bool:
    return bool(_START.search(head_of(path)))


def head_of(path: Path) -> bytes:
    """The first bytes, unpacked. Nothing for a pipe, which can be read only once, or for a damaged file."""
    try:
        if not path.is_file():
            return b""
        with OPENERS.get(path.suffix.lower(), open)(path, "rb") as file:
            return bytes(file.read(_HEAD_BYTES))
    except (OSError, EOFError, ValueError, zlib.error, lzma.LZMAError):
        return b""
