"""A site's vocalizer, ready to use. `web/vocalizer/` is its twin, and the two give the same output."""

import gzip
import json
import re
from functools import cached_property, partial
from typing import Any

from lafz.errors import LafzError
from lafz.reader.index import Entry, File, ReadFile, files_of
from lafz.vocalizer.costs import Costs
from lafz.vocalizer.ezafe import EzafeModel
from lafz.vocalizer.lexicon import read_entries
from lafz.vocalizer.variety import Variety

VARIETY_OF = {"marks": "iranian", "latin": "iranian", "tajik": "tajik"}

_LINE = re.compile("[^\n\r]+")


class Vocalizer:
    def __init__(self, entry: Entry, read_file: ReadFile) -> None:
        """Every file is read and checked at once, and a variety is decoded when it is first needed."""
        if not {"rules", "ezafe", *VARIETY_OF.values()} <= entry.keys():
            raise LafzError("The vocalizer's entry in models/index.json is damaged. Build the site again.")
        self._entry = entry
        self._files = {file["path"]: read_file(file) for file in files_of(entry)}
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

    def _read_file(self, file: File) -> bytes:
        return self._files[file["path"]]

    def _unzip(self, file: File) -> bytes:
        return gzip.decompress(self._read_file(file))
