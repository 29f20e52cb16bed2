"""Fetching one address to a file: whole, or not at all."""

import http.client
import re
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass
from email.message import Message
from pathlib import Path
from typing import IO
from urllib.parse import quote, urlsplit

from lafz.corpus.streams import chunks_of
from lafz.errors import LafzError
from lafz.progress import Progress

# Wikimedia refuses generic agents, such as urllib's own.
USER_AGENT = "lafz/0.1 (builds word-prediction keyboards from a corpus)"
PAUSES = (0.5, 1.0, 2.0, 4.0)
"""Seconds before each new attempt, unless the server asks for longer."""
LONGEST_PAUSE = 60
TIMEOUT = 30
PARTIAL_PREFIX = ".download-"

_PASSING_STATUSES = {408, 425, 429, 500, 502, 503, 504}


class NotFound(LafzError):
    """The server has nothing at the address."""


@dataclass
class _Transfer:
    """What one attempt leaves for the next."""

    headers: Message
    size: int | None = None


def download(
    address: str, target: Path, progress: Progress, is_whole: Callable[[Path], bool] | None = None
) -> Message:
    """Returns the response's headers. `target` appears only once it has arrived and passes `is_whole`."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=PARTIAL_PREFIX) as folder:
            partial = Path(folder) / target.name
            with partial.open("wb") as file:
                headers = _fetch_with_retries(address, file, progress)
            if is_whole and not is_whole(partial):
                raise LafzError(f"{address} answered with a part of the file, or with something else.")
            partial.replace(target)
    except OSError as error:
        raise LafzError(f"The download cannot be saved in {target.parent}: {error.strerror}.") from error
    return headers


def _fetch_with_retries(address: str, file: IO[bytes], progress: Progress) -> Message:
    transfer = _Transfer(Message())
    for pause in (*PAUSES, None):
        asked_pause = ""
        try:
            _fetch(address, file, transfer, progress)
            return transfer.headers
        except urllib.error.HTTPError as error:
            error.close()
            cause, asked_pause = (
                f"the server answered {error.code} {error.reason}",
                error.headers["Retry-After"],
            )
            if error.code not in _PASSING_STATUSES:
                kind = NotFound if error.code == 404 else LafzError
                raise kind(f"{address} could not be downloaded: {cause}.") from None
        except (ValueError, http.client.InvalidURL) as error:
            raise LafzError(f"{address} is not a valid address: {error}.") from None
        except (OSError, http.client.HTTPException) as error:
            cause = str(getattr(error, "reason", error))
        if pause is not None:
            asked = float(asked_pause) if re.fullmatch("[0-9]+", asked_pause or "") else 0
            time.sleep(min(max(pause, asked), LONGEST_PAUSE))
    raise LafzError(f"{address} could not be downloaded in {len(PAUSES) + 1} attempts: {cause}.")


def _fetch(address: str, file: IO[bytes], transfer: _Transfer, progress: Progress) -> None:
    """One attempt. It goes on from the bytes in `file` if the server can vouch that they are unchanged."""
    request = urllib.request.Request(_ascii(address), headers={"User-Agent": USER_AGENT})
    version = transfer.headers["ETag"] or transfer.headers["Last-Modified"]
    if version and 0 < file.tell() < (transfer.size or 0):
        request.add_header("Range", f"bytes={file.tell()}-")
        request.add_header("If-Range", version)
    with urllib.request.urlopen(request, timeout=TIMEOUT) as response:
        if response.status != 206:
            file.seek(0)
            file.truncate()
            transfer.headers, transfer.size = response.headers, response.length
        elif not response.headers.get("Content-Range", "").startswith(f"bytes {file.tell()}-"):
            transfer.headers = Message()
            raise ConnectionError("the server sent the wrong part of the file")
        for chunk in chunks_of(response):
            _write(file, chunk)
            progress("Downloading", file.tell(), transfer.size)
    if transfer.size is not None and file.tell() != transfer.size:
        raise ConnectionError(f"the connection closed after {file.tell():,} of {transfer.size:,} bytes")


def _write(file: IO[bytes], chunk: bytes) -> None:
    try:
        file.write(chunk)
    except OSError as error:  # Not the network's fault, so asking again would not help.
        raise LafzError(f"The download cannot be saved: {error.strerror}.") from error


def _ascii(address: str) -> str:
    """People paste addresses with spaces, and with letters of their own script."""
    parts = urlsplit(address)
    path, query = (quote(part, safe="%/:=&?~+!$,;'@()*[]") for part in (parts.path, parts.query))
    return parts._replace(path=path, query=query, fragment="").geturl()
