"""Restores the vowels of Persian, learning from Tajik. Reading a model needs only the standard library."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from lafz.options import Location
from lafz.progress import Progress, silent
from lafz.reader.index import find_entry, site_files
from lafz.vocalizer.model import Vocalizer

if TYPE_CHECKING:
    from lafz.vocalizer.training.building import BuiltVocalizer

__all__ = ["Vocalizer", "build_vocalizer", "load_vocalizer"]


def load_vocalizer(site: Location) -> Vocalizer:
    return Vocalizer(find_entry(Path(site), "vocalizer"), site_files(Path(site)))


def build_vocalizer(
    tajik: Location | Iterable[Location],
    output: Location,
    *,
    marked: Location | Iterable[Location] = (),
    lexicons: Location | Iterable[Location] = (),
    credit: str | None = None,
    progress: Progress = silent,
) -> "BuiltVocalizer":
    """Train on Tajik text and add the vocalizer to the site at `output`, whose other models stay.

    `marked` is Persian text, best with vowel marks. `lexicons` are WikiPron rows or Persian-Tajik word pairs.
    """
    from lafz.vocalizer.training.building import build

    return build(_listed(tajik), Path(output), _listed(marked), _listed(lexicons), credit, progress)


def _listed(locations: Location | Iterable[Location]) -> list[Location]:
    return [locations] if isinstance(locations, str | PathLike) else list(locations)
