"""`--lexicon` files: a Persian word, a tab, and then its IPA as WikiPron has it, or its Tajik spelling."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from lafz.errors import LafzError
from lafz.vocalizer.script import PIECE, ZWNJ
from lafz.vocalizer.sounds import Sounds
from lafz.vocalizer.training.alignment import Aligner
from lafz.vocalizer.training.rules import rule_file, script
from lafz.vocalizer.training.tajik_text import LONGEST_WORD, TAJIK_LETTER, romanise

# Stress, aspiration and other fine detail. The two dots of ä stay: they mark Dari or Tajik.
_DETAIL = re.compile("[\u0300-\u0307\u0309-\u036fʰʱʲʷˈˌ.]")


@dataclass
class Lexicons:
    spellings: dict[str, None] = field(default_factory=dict)
    """Every Persian word that is listed, in the order met."""
    readings: dict[str, list[Sounds]] = field(default_factory=lambda: defaultdict(list))
    """The Iranian readings of a spelling."""
    spellings_of: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The spellings of a romanised Tajik word."""

    def add_file(self, name: str, lines: Iterable[str]) -> None:
        aligner = Aligner("iranian")
        usable = False
        for line in lines:
            columns = sorted(line.strip().split("\t")[:2], key=lambda column: not PIECE.match(column))
            spelling = _spelling(columns[0]) if len(columns) == 2 else None
            if spelling:
                usable = True
                self._add(spelling, columns[1].strip(), aligner)
        if not usable:
            raise LafzError(
                f"{name} is not a lexicon. Each line should hold a Persian word, a tab, "
                "and its pronunciation in IPA or its spelling in Tajik."
            )

    def _add(self, spelling: str, other: str, aligner: Aligner) -> None:
        self.spellings[spelling] = None
        if TAJIK_LETTER.search(other):
            if word := romanise(unicodedata.normalize("NFC", other).lower()):
                self.spellings_of[word].append(spelling)
        elif spoken := _iranian(other):
            sounds = aligner.align(spelling, spoken)
            if sounds and sounds not in self.readings[spelling]:
                self.readings[spelling].append(sounds)


def _spelling(column: str) -> str | None:
    pieces = column.strip().strip(ZWNJ).split(ZWNJ)
    if len(column) > LONGEST_WORD or not all(
        PIECE.fullmatch(piece) and script().is_persian(piece) for piece in pieces
    ):
        return None
    return script().parse(ZWNJ.join(pieces)).spelling


def _iranian(ipa: str) -> str | None:
    """None for a row of Dari, Tajik or Classical Persian: each has a sound that Iranian rows never have."""
    sounds = rule_file("rules")["ipa"]
    phones = _DETAIL.sub("", unicodedata.normalize("NFD", ipa)).split()
    if not all(phone in sounds for phone in phones):
        return None
    return "".join(sounds[phone] for phone in phones).removeprefix("ʾ")
