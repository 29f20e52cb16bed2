"""Sources that must be downloaded: addresses, and Wikipedia's dumps, which are cached."""

import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from email.message import Message
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from lafz.corpus.downloads import PARTIAL_PREFIX, NotFound, download
from lafz.corpus.extras import require_extra
from lafz.corpus.locations import WIKIPEDIA
from lafz.corpus.report import Report
from lafz.corpus.streams import Origin
from lafz.errors import LafzError
from lafz.progress import Progress

DUMP_HOST = "https://dumps.wikimedia.org"

_ABANDONED_SECONDS = 600
_BZ2_END_MARK = 0x177245385090

# text/plain is left out: hosts of raw files say it of everything.
_SUFFIX_OF_TYPE = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "text/markdown": ".md",
    "text/csv": ".csv",
    "text/tab-separated-values": ".tsv",
    "application/json": ".json",
    "application/jsonl": ".jsonl",
    "application/x-ndjson": ".jsonl",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
}


@contextmanager
def fetched(location: str, report: Report, progress: Progress) -> Iterator[tuple[Path, Origin]]:
    """The source as a file on this machine."""
    if location.startswith(WIKIPEDIA):
        dump = _wikipedia_dump(location, report, progress)
        yield dump, Origin(str(dump), dump.name)
        return
    with tempfile.TemporaryDirectory(prefix="lafz-") as folder:
        path = Path(folder) / "download"
        headers = download(location, path, progress)
        yield path, Origin(location, _filename(location, headers), charset=headers.get_content_charset())


def _filename(address: str, headers: Message) -> str:
    name = headers.get_filename() or PurePosixPath(unquote(urlsplit(address).path)).name or "index"
    return name + _SUFFIX_OF_TYPE.get(headers.get_content_type(), "")


def _wikipedia_dump(location: str, report: Report, progress: Progress) -> Path:
    code = location.removeprefix(WIKIPEDIA).lower()
    if not re.fullmatch(r"[a-z]{2,12}([-_][a-z]{1,12}){0,3}", code):
        raise LafzError(f"{location} names no language. Write its Wikipedia's code, as in wikipedia:sd.")
    require_extra("wikipedia", location)
    wiki = code.replace("-", "_") + "wiki"
    dump = cache_folder() / f"{wiki}-latest-pages-articles.xml.bz2"
    if dump.is_file():
        day = date.fromtimestamp(dump.stat().st_mtime)
        report.remarks.append(f"Used the dump that was downloaded on {day}. For a newer one, delete {dump}.")
        return dump
    _remove_abandoned(dump.parent)
    address = f"{os.environ.get('LAFZ_DUMP_HOST', DUMP_HOST).rstrip('/')}/{wiki}/latest/{dump.name}"
    try:
        download(address, dump, progress, _is_whole_bz2)
    except NotFound:
        raise LafzError(
            f"There is no Wikipedia dump for the code {code!r}: {address} was not found."
        ) from None
    return dump


def _remove_abandoned(cache: Path) -> None:
    """A build that was killed outright could not remove its own half of a download."""
    for partial in cache.glob(f"{PARTIAL_PREFIX}*/*"):
        with suppress(OSError):
            if time.time() - partial.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(partial.parent)


def _is_whole_bz2(path: Path) -> bool:
    """A bz2 file ends with a 48-bit mark, a 32-bit checksum and up to 7 bits of padding."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 11))
        ending = int.from_bytes(file.read())
    return any((ending >> 32 + padding) % 2**48 == _BZ2_END_MARK for padding in range(8))


def cache_folder() -> Path:
    if chosen := os.environ.get("LAFZ_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "lafz"
