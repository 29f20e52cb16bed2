"""The font that a builder asks to have embedded."""

from dataclasses import dataclass
from pathlib import Path

from lafz.errors import LafzError
from lafz.site.assets import fingerprint

MAX_FONT_BYTES = 25_000_000
_KINDS = {b"wOF2": "woff2", b"wOFF": "woff", b"OTTO": "otf", b"\0\1\0\0": "ttf", b"true": "ttf"}


@dataclass(frozen=True)
class Font:
    kind: str
    data: bytes

    @property
    def path(self) -> str:
        return f"font-{fingerprint({self.kind: self.data})}.{self.kind}"


def read_font(path: Path) -> Font:
    if not path.is_file():
        raise LafzError(f"There is no font file at {path}.")
    if path.stat().st_size > MAX_FONT_BYTES:
        raise LafzError(f"The font {path} is over 25 MB, more than some hosts serve. Use a subset of it.")
    data = path.read_bytes()
    if data[:4] not in _KINDS:
        raise LafzError(f"{path} is not a WOFF2, WOFF, TrueType or OpenType font.")
    return Font(_KINDS[data[:4]], data)
