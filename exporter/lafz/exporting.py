"""`lafz.export`: a site's model -> an ARPA file or a word list."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from lafz.errors import LafzError
from lafz.options import Location
from lafz.pack.arpa.detect import head_of, starts_as_arpa
from lafz.pack.arpa.write import arpa_text
from lafz.pack.word_list import WORD_LIST_LINE, listed_words
from lafz.progress import Progress, silent
from lafz.reader.predictor import load
from lafz.saving import save


def export(
    site: Location,
    *,
    arpa: Location | None = None,
    word_list: Location | None = None,
    model: str | None = None,
    progress: Progress = silent,
) -> None:
    """Write the files that are named; "-" is standard output. Only a file of the same kind is replaced."""
    if arpa is None and word_list is None:
        raise LafzError("Say what to write, with --arpa FILE or --word-list FILE.")
    if arpa is not None and word_list is not None and Path(arpa).resolve() == Path(word_list).resolve():
        raise LafzError("The ARPA model and the word list need a file each.")
    _refuse_other_kinds(arpa, starts_as_arpa, "an ARPA model")
    _refuse_other_kinds(word_list, lambda path: bool(WORD_LIST_LINE.match(head_of(path))), "a word list")
    predictor = load(site, model)
    if arpa is not None:
        _write(arpa, arpa_text(predictor.model, progress))
    if word_list is not None:
        _write(word_list, listed_words(predictor.vocabulary))


def _refuse_other_kinds(location: Location | None, is_same_kind: Callable[[Path], bool], kind: str) -> None:
    if location is None or location == "-":
        return
    path = Path(location)
    if path.exists() and not (path.is_file() and (not path.stat().st_size or is_same_kind(path))):
        raise LafzError(f"{path} exists and is not {kind}, so it is left alone. Name another file.")


def _write(location: Location, chunks: Iterable[bytes]) -> None:
    if location == "-":
        sys.stdout.buffer.writelines(chunks)
    else:
        save(Path(location).resolve(), chunks)
