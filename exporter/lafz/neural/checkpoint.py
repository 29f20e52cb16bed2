"""Where training stands, kept in the user's cache: a build resumes, and a rebuild need not train again."""

import pickle
from hashlib import sha256
from pathlib import Path
from typing import Any

import torch

from lafz.arrays import Ints
from lafz.corpus.remote import cache_folder
from lafz.errors import LafzError

_FORMAT = 1
"""Part of the name, so that one release never overwrites another's checkpoint."""


def checkpoint_path(ids: Ints, settings: object) -> Path:
    digest = sha256(repr(settings).encode())
    digest.update(ids.data)
    return cache_folder() / "neural" / f"{digest.hexdigest()[:24]}.{_FORMAT}.pt"


def read_checkpoint(path: Path) -> dict[str, Any] | None:
    if not path.exists():
        return None
    try:
        return dict(torch.load(path, map_location="cpu", weights_only=True))
    except (RuntimeError, OSError, EOFError, pickle.UnpicklingError) as error:
        raise LafzError(f"The checkpoint {path} is damaged. Delete it to train from the start.") from error


def write_checkpoint(path: Path, state: dict[str, Any]) -> None:
    """An interruption leaves the last checkpoint whole."""
    unfinished = path.with_suffix(".part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        torch.save(state, unfinished)
        unfinished.replace(path)
    except (RuntimeError, OSError) as error:
        raise LafzError(
            f"Cannot save training to {path} ({error}). Set LAFZ_CACHE to another folder."
        ) from error
