"""Source files -> a site with a vocalizer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from lafz.corpus import read_lines
from lafz.errors import LafzError
from lafz.options import Location, SiteOptions
from lafz.pack.packed import PackedModel
from lafz.progress import Progress, silent
from lafz.site import check_output, write_site
from lafz.vocalizer.script import PIECE
from lafz.vocalizer.training.learning import Knowledge, learn
from lafz.vocalizer.training.lexicon_files import Lexicons
from lafz.vocalizer.training.packing import pack_vocalizer
from lafz.vocalizer.training.tajik_text import TAJIK_LETTER

Locations = Sequence[Location]

_WIKIPEDIA_CREDIT = "Text from Wikipedia (tg.wikipedia.org), by its contributors, under CC BY-SA 4.0."
_TEXT_COMMENT = "# text = "


@dataclass(frozen=True)
class BuiltVocalizer:
    path: Path
    """The folder to upload."""
    packed: PackedModel
    spellings: int
    """How many it learned a reading of."""


def build(
    tajik: Locations,
    output: Path,
    marked: Locations,
    lexicons: Locations,
    credit: str | None,
    progress: Progress,
) -> BuiltVocalizer:
    if not tajik:
        raise LafzError("No Tajik text was given.")
    check_output(output)
    knowledge = read_sources(tajik, marked, lexicons, progress)
    credits = [credit, _WIKIPEDIA_CREDIT if "wikipedia:tg" in tajik else None]
    packed = pack_vocalizer(knowledge, list(filter(None, credits)), progress)
    progress("Writing", 0, None)
    path = write_site(output, [packed], SiteOptions(), keep_others=True)
    return BuiltVocalizer(path, packed, len(knowledge.lessons["iranian"].weights))


def read_sources(
    tajik: Locations, marked: Locations, lexicon_files: Locations, progress: Progress = silent
) -> Knowledge:
    lexicons = Lexicons()
    for location in lexicon_files:
        lexicons.add_file(str(location), read_lines(location, plain=True))
    persian = list(_lines(marked, PIECE, "Persian text"))
    return learn(_lines(tajik, TAJIK_LETTER, "Tajik text in Cyrillic letters"), persian, lexicons, progress)


def _sentences(location: Location) -> Iterator[str]:
    """Open Persian text comes mostly as treebanks, which give each sentence in a comment."""
    if not str(location).endswith(".conllu"):
        return read_lines(location)
    return (
        line.removeprefix(_TEXT_COMMENT)
        for line in read_lines(location, plain=True)
        if line.startswith(_TEXT_COMMENT)
    )


def _lines(locations: Locations, sign: re.Pattern[str], what: str) -> Iterator[str]:
    for location in locations:
        found = False
        for line in _sentences(location):
            found = found or bool(sign.search(line))
            yield line
        if not found:
            raise LafzError(f"{location} holds no {what}.")
