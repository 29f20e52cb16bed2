"""Write one file whole or not at all."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from lafz.errors import LafzError
from lafz.pack.arpa.detect import OPENERS


def save(path: Path, chunks: Iterable[bytes]) -> None:
    """Compressed, if the name ends in .gz, .bz2 or .xz."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".lafz-", dir=path.parent) as staging:
            staged = Path(staging, path.name)
            with OPENERS.get(path.suffix.lower(), open)(staged, "wb") as file:
                file.writelines(chunks)
            staged.replace(path)
    except OSError as error:
        raise LafzError(f"Cannot write {path}: {error.strerror}.") from error
