"""A source's location -> the files that it stands for."""

import glob
import sys
from collections.abc import Generator, Iterator
from pathlib import Path, PurePath

from lafz.corpus.kinds import SITE_INDEX, is_hidden, reason_to_skip
from lafz.corpus.report import Report
from lafz.corpus.streams import Origin, Stream, chunks_of
from lafz.errors import LafzError
from lafz.progress import Progress

STANDARD_INPUT = "-"
WIKIPEDIA = "wikipedia:"


def is_address(location: str) -> bool:
    return location.lower().startswith(("http://", "https://"))


def is_path(location: str) -> bool:
    return location != STANDARD_INPUT and not is_address(location) and not location.startswith(WIKIPEDIA)


def name_of(location: str) -> str:
    return "Standard input" if location == STANDARD_INPUT else location


def check_exists(location: str) -> None:
    if is_path(location):
        _matches(location)


def open_location(location: str, report: Report, progress: Progress) -> Generator[Stream, None, None]:
    """Each stream must be read before the next is asked for."""
    if location == STANDARD_INPUT:
        yield Stream(Origin(name_of(location), ""), chunks_of(sys.stdin.buffer))
    elif is_path(location):
        yield from read_files(list(_find_files(location, report)), progress)
    else:
        from lafz.corpus import remote

        with remote.fetched(location, report, progress) as file:
            yield from read_files([file], progress)


def read_files(files: list[tuple[Path, Origin]], progress: Progress) -> Iterator[Stream]:
    total = sum(path.stat().st_size for path, _ in files) or None  # A pipe has no size.
    done = 0

    def chunks(path: Path) -> Iterator[bytes]:
        nonlocal done
        try:
            with path.open("rb") as file:
                for chunk in chunks_of(file):
                    done += len(chunk)
                    progress("Reading", done, total)
                    yield chunk
        except OSError as error:
            raise _unreadable(path, error) from error

    for path, origin in files:
        yield Stream(origin, chunks(path))


def _matches(location: str) -> list[Path]:
    """The path itself where it exists, so that `notes [old].txt` is no pattern."""
    path = Path(location)
    try:
        if location and path.exists():
            return [path]
        root = next(parent for parent in (*path.parents, Path()) if parent.exists())
    except OSError as error:
        raise _unreadable(path, error) from error
    pattern = str(path.relative_to(root))
    if glob.escape(pattern) == pattern:
        raise LafzError(f"{location or repr(location)} does not exist.")
    # Unlike Path.glob, this leaves hidden files out, as a shell does.
    if found := sorted(glob.glob(pattern, root_dir=root, recursive=True)):  # noqa: PTH207
        return [root / match for match in found]
    raise LafzError(f"No file matches {location}.")


def _find_files(location: str, report: Report) -> Iterator[tuple[Path, Origin]]:
    paths = _matches(location)
    named = paths == [Path(location)]
    if named and not paths[0].is_dir():
        yield paths[0], Origin(location, paths[0].name)
        return
    visited: set[Path] = set()
    for path in paths:
        if not named and any(_is_site(folder) for folder in path.parents):
            report.skip(str(path), "it is part of a lafz site")
            continue
        for file in _scan(path, report, visited):
            yield file, Origin(str(file), file.name, optional=True)


def _scan(path: Path, report: Report, visited: set[Path]) -> Iterator[Path]:
    """The files at or under a path, in order. Links are followed, and nothing is taken twice."""
    if not path.is_file() and not path.is_dir():
        report.skip(str(path), "it is not a regular file")
    elif (real := path.resolve()) not in visited:
        visited.add(real)
        if path.is_file():
            yield path
        elif _is_site(path):
            report.skip(str(path), "it is a lafz site")
        else:
            for child in _children(path):
                if reason := _reason_to_pass_over(child):
                    report.skip(str(child), reason)
                else:
                    yield from _scan(child, report, visited)


def _children(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError as error:
        raise _unreadable(folder, error) from error


def _reason_to_pass_over(path: Path) -> str | None:
    if is_hidden(path.name) or not path.is_dir():
        return reason_to_skip(PurePath(path.name))
    page = path.name.removesuffix("_files")
    if page != path.name and any((path.parent / (page + end)).exists() for end in (".html", ".htm")):
        return "it holds a saved page's scripts and pictures"
    return None


def _is_site(folder: Path) -> bool:
    return (folder / SITE_INDEX).is_file() and (folder / "lafz.js").is_file()


def _unreadable(path: Path, error: OSError) -> LafzError:
    return LafzError(f"{path} cannot be read: {error.strerror}.")
