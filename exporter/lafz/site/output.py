"""Put a build into its folder: all of it or none of it, and never at the cost of someone else's file.

The folder itself is never swapped, as it may be a repository, a mount point or the current directory.
Every byte is first written to a staging folder inside it. What follows is renames alone.
"""

import shutil
import signal
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from lafz.errors import LafzError
from lafz.site.assets import Files
from lafz.site.ownership import LEDGER, Ledger, checksum

HOST_FILES = ("404.html", ".nojekyll", "_headers")
"""The site works with the owner's own version of these, which therefore stays."""

_STAGING = ".lafz-staging-"
_ABANDONED_AFTER_SECONDS = 600
_SEALED_PAGES = ("vocalizer.html", "index.html")
_LAST_TO_CHANGE = ("models/index.json", *_SEALED_PAGES, "sw.js")


def refuse_conflicts(folder: Path, names: Iterable[str], ledger: Ledger) -> None:
    for name in names:
        path = folder / name
        if _is_foreign(folder, name, ledger):
            why = "was changed after lafz wrote it" if name in ledger.checksums else "is not lafz's own file"
            raise LafzError(f"{path} {why}, so it is left alone. Move it away, or build somewhere else.")
        blocker = next(parent for parent in path.absolute().parents if _exists(parent))
        if not blocker.is_dir():
            raise LafzError(f"{blocker} is a file, where a folder is needed. Build somewhere else.")


def replace_site(folder: Path, files: Files, settings: dict[str, Any] | None) -> None:
    """Make `files` the site in `folder`. Without settings they are sealed pages, which need no ledger."""
    before = Ledger.read(folder)
    files = {
        name: data
        for name, data in files.items()
        if not (name in HOST_FILES and _is_foreign(folder, name, before))
    }
    changed = {name: data for name, data in files.items() if not _holds(folder / name, data)}
    refuse_conflicts(folder, changed, before)
    unwanted = {*before.checksums, *_SEALED_PAGES} - set(files)
    stale = [name for name in unwanted if not _is_foreign(folder, name, before)]

    after = Ledger({name: [checksum(data)] for name, data in files.items()}, settings or {})
    steps = sorted(changed.items(), key=lambda item: _turn(folder, item[0]))
    if settings is not None:
        steps = [(LEDGER, _both(before, after).to_bytes()), *steps, (LEDGER, after.to_bytes())]
    elif (folder / LEDGER).exists():
        stale.append(LEDGER)
    _apply(folder, steps, stale)


def replace_page(path: Path, page: bytes) -> None:
    """Write one sealed page, and touch nothing beside it."""
    refuse_conflicts(path.parent, [path.name], Ledger())
    _apply(path.parent, [(path.name, page)], [])


def _exists(path: Path) -> bool:
    return path.is_symlink() or path.exists()


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def _is_foreign(folder: Path, name: str, ledger: Ledger) -> bool:
    return _exists(folder / name) and not ledger.owns(folder, name)


def _turn(folder: Path, name: str) -> tuple[int, bool]:
    """A file arrives before whatever names it, so that a live folder works at every moment."""
    return (_LAST_TO_CHANGE.index(name) if name in _LAST_TO_CHANGE else -1), (folder / name).exists()


def _both(before: Ledger, after: Ledger) -> Ledger:
    names = {*before.checksums, *after.checksums}
    sums = {name: before.checksums.get(name, []) + after.checksums.get(name, []) for name in names}
    return Ledger(sums, before.settings)


def _apply(folder: Path, steps: list[tuple[str, bytes]], stale: list[str]) -> None:
    try:
        with ExitStack() as undo:
            _make_folder(folder, undo)
            _clear_abandoned(folder)
            staging = Path(tempfile.mkdtemp(prefix=_STAGING, dir=folder))
            undo.callback(shutil.rmtree, staging)
            for number, (_, data) in enumerate(steps):
                (staging / str(number)).write_bytes(data)
            with _signals_held():
                for number, (name, _) in enumerate(steps):
                    _move_in(staging / str(number), folder / name, undo)
                undo.pop_all()
                for name in stale:
                    _remove(folder, name)
                shutil.rmtree(staging, ignore_errors=True)
    except OSError as error:
        raise LafzError(f"Cannot write to {folder}: {error.strerror}. Nothing there was changed.") from error


def _make_folder(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent, undo)
        folder.mkdir()
        undo.callback(folder.rmdir)


def _move_in(staged: Path, target: Path, undo: ExitStack) -> None:
    _make_folder(target.parent, undo)
    if target.exists():
        previous = Path(shutil.copy2(target, staged.with_suffix(".previous")))
        staged.replace(target)
        undo.callback(previous.replace, target)
    else:
        staged.replace(target)
        undo.callback(target.unlink)


def _remove(folder: Path, name: str) -> None:
    """Delete a stale file and the folders that it leaves empty. The new site is whole even if that fails."""
    with suppress(OSError):
        (folder / name).unlink(missing_ok=True)
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


def _clear_abandoned(folder: Path) -> None:
    """A killed build leaves its staging folder. A recent one may belong to a build that is still running."""
    for staging in folder.glob(f"{_STAGING}*"):
        if time.time() - staging.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
            shutil.rmtree(staging, ignore_errors=True)


@contextmanager
def _signals_held() -> Iterator[None]:
    """Let Ctrl-C and `kill` take effect after the block. They reach the main thread alone."""
    received: list[int] = []
    held = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    handlers = {number: signal.signal(number, lambda number, _: received.append(number)) for number in held}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if received:
            signal.raise_signal(received[0])
