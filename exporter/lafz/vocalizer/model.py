"""A site's vocalizer, ready to use. `web/vocalizer/` is its twin, and the two give the same output."""

import gzip
import json
import re
from functools import cached_property, partial
from typing import Any

from lafz.errors import LafzError
from lafz.reader.index import Entry, ReadFile
from lafz.vocalizer.costs import Costs
from lafz.vocalizer.ezafe import EzafeModel
from lafz.vocalizer.lexicon import read_entries
from lafz.vocalizer.variety import Variety

VARIETY_OF = {"marks": "iranian", "latin": "iranian", "tajik": "tajik"}

_LINE = re.compile("[^\n\r]+")


class Vocalizer:
    def __init__(self, entry: Entry, read_file: ReadFile) -> None:
        self._entry = entry
        self._read_file = read_file
        self._varieties: dict[str, Variety] = {}

    def vocalize(self, text: str, to: str = "marks") -> str:
        """`to` is "marks" (Persian with vowel marks), "latin" (the Iranian reading) or "tajik" (Cyrillic)."""
        if to not in VARIETY_OF:
            raise LafzError(f"Unknown output {to!r}. Choose from: {', '.join(VARIETY_OF)}.")
        variety = self.variety(VARIETY_OF[to])
        write = variety.mark_line if to == "marks" else variety.transcribe_line
        return _LINE.sub(lambda line: write(line[0]), text)

    def variety(self, name: str) -> Variety:
        if name not in self._varieties:
            files = self._entry[name]
            self._varieties[name] = Variety(
                self._rules,
                name,
                read_entries(self._unzip(files["lexicon"]).decode()),
                Costs(files["letters"], self._read_file),
                Costs(files["words"], self._read_file),
                self._ezafe,
                partial(self.variety, "iranian") if name == "tajik" else None,
            )
        return self._varieties[name]

    @cached_property
    def _rules(self) -> Any:
        return json.loads(self._unzip(self._entry["rules"]))

    @cached_property
    def _ezafe(self) -> EzafeModel:
        return EzafeModel(self._rules["ezafe"], self._unzip(self._entry["ezafe"]))

    def _unzip(self, file: dict[str, Any]) -> bytes:
        return gzip.decompress(self._read_file(file))
