"""A site's `models/` folder: the index of its models, and their files, checked as they are read."""

import json
from base64 import b64encode
from collections.abc import Callable, Iterator
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from lafz.errors import LafzError

FORMAT = 1

Entry = dict[str, Any]
File = dict[str, Any]
ReadFile = Callable[[File], bytes]


def integrity(data: bytes) -> str:
    """The checksum in the form that `fetch` verifies."""
    return "sha256-" + b64encode(sha256(data).digest()).decode()


def read_index(site: Path) -> list[Entry]:
    path = site / "models" / "index.json"
    if not path.is_file():
        raise LafzError(f"{site} is not a lafz site: it has no models/index.json. `lafz build` makes one.")
    try:
        index = json.loads(path.read_bytes())
        if index["format"] > FORMAT:
            raise LafzError(
                f"{site} has model format {index['format']}, newer than the {FORMAT} that this lafz reads. "
                "Upgrade lafz."
            )
        return [{**entry, "name": entry["name"], "kind": entry["kind"]} for entry in index["models"]]
    except (ValueError, KeyError, TypeError) as error:
        raise LafzError(f"{path} is damaged. Build the site again.") from error


def find_entry(site: Path, kind: str, name: str | None = None) -> Entry:
    """The named model of this kind, or else the first."""
    entries = [entry for entry in read_index(site) if entry["kind"] == kind]
    if not entries:
        raise LafzError(f"{site} holds no {kind}.")
    for entry in entries:
        if name in (None, entry["name"]):
            return entry
    names = ", ".join(entry["name"] for entry in entries)
    raise LafzError(f"{site} has no model named {name!r}. It has: {names}.")


def files_of(value: object) -> Iterator[File]:
    """Every file that an entry, or a part of one, refers to."""
    if isinstance(value, dict) and "integrity" in value:
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from files_of(item)


def site_files(site: Path) -> ReadFile:
    return partial(_read_checked, site / "models")


def _read_checked(folder: Path, file: File) -> bytes:
    path: Path = folder / file["path"]
    if not path.is_file():
        raise LafzError(f"{path} is missing. Build or copy the site again.")
    data = path.read_bytes()
    if integrity(data) != file["integrity"]:
        raise LafzError(f"{path} is damaged: its checksum does not match. Build or copy the site again.")
    return data
