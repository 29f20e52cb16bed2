"""Compressed files and archives -> the files inside them."""

import bz2
import gzip
import io
import lzma
import re
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePosixPath

from lafz.corpus.kinds import COMPRESSED_SUFFIXES, ZIPPED_DOCUMENTS, reason_to_skip, site_folder_of
from lafz.corpus.report import Report
from lafz.corpus.streams import Origin, Readable, Stream, chunks_of
from lafz.errors import LafzError

# Text shrinks about 4 times, and markup 20. Only a file past both limits is refused.
LARGEST_RATIO = 200
FREE_EXPANSION = 256_000_000
DEEPEST_NESTING = 5

_DECOMPRESSORS: dict[bytes, Callable[[io.BufferedReader], Readable]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
}
_DAMAGE = (EOFError, OSError, ValueError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, NotImplementedError)


class Unpacker:
    """Opens every layer of one file. The limit on expansion holds for all its layers together."""

    def __init__(self, outermost: Stream, report: Report) -> None:
        self._outermost = outermost
        self._report = report
        self._expanded = 0

    def files(self) -> Iterator[Stream]:
        """Each must be read before the next is asked for."""
        return self._open(self._outermost, 0)

    def _open(self, stream: Stream, depth: int) -> Iterator[Stream]:
        members = self._members(stream)
        if members is None:
            yield stream
            return
        name = stream.origin.name
        if depth == DEEPEST_NESTING:
            raise LafzError(f"{name} lies inside {DEEPEST_NESTING} archives, which is the limit.")
        with naming_damage(name):
            for origin, file in members:
                yield from self._open(Stream(origin, self._limited(file, name)), depth + 1)

    def _members(self, stream: Stream) -> Iterator[tuple[Origin, Readable]] | None:
        """None unless the stream is packed. Its first bytes tell, since names often mislead."""
        for signature, decompressor in _DECOMPRESSORS.items():
            if re.match(signature, stream.head):
                return iter([(_decompressed(stream.origin), decompressor(io.BufferedReader(stream)))])
        if stream.head.startswith((b"PK\3\4", b"PK\5\6")) and stream.origin.suffix not in ZIPPED_DOCUMENTS:
            return self._zip_members(stream)
        if stream.head[257:263] in (b"ustar\0", b"ustar ") and b"\0" in stream.head[:257]:
            return self._tar_members(stream)
        stream.origin = _decompressed(stream.origin)
        return None

    def _zip_members(self, stream: Stream) -> Iterator[tuple[Origin, Readable]]:
        with open_zip(stream) as archive:
            members = sorted((m for m in archive.infolist() if not m.is_dir()), key=lambda m: m.filename)
            sites = tuple(filter(None, (site_folder_of(member.filename) for member in members)))
            for member in members:
                if member.filename.startswith(sites):
                    self._report.skip(f"{stream.origin.name}/{member.filename}", "it is part of a lafz site")
                elif origin := self._member_origin(stream, member.filename, alone=len(members) == 1):
                    if member.flag_bits & 1:
                        raise LafzError(f"{origin.name} is encrypted. Unpack it first.")
                    with archive.open(member) as file:
                        yield origin, file

    def _tar_members(self, stream: Stream) -> Iterator[tuple[Origin, Readable]]:
        import tarfile

        try:
            with tarfile.open(fileobj=io.BufferedReader(stream), mode="r|") as archive:
                for member in archive:
                    origin = self._member_origin(stream, member.name) if member.isfile() else None
                    if origin and (file := archive.extractfile(member)):
                        yield origin, file
        except tarfile.TarError as error:
            raise _damaged(stream.origin.name, error) from error

    def _member_origin(self, archive: Stream, member: str, *, alone: bool = False) -> Origin | None:
        name, path = f"{archive.origin.name}/{member}", PurePosixPath(member)
        if not alone and (reason := reason_to_skip(path)):
            self._report.skip(name, reason)
            return None
        return Origin(name, path.name, optional=True)

    def _limited(self, file: Readable, name: str) -> Iterator[bytes]:
        """Holds text back while the ratio is too high, so that a bomb is refused before any is counted."""
        import tarfile

        held = []
        with naming_damage(name, tarfile.TarError):
            for chunk in chunks_of(file):
                held.append(chunk)
                self._expanded += len(chunk)
                check_expansion(name, self._outermost.position, self._expanded)
                if self._expanded <= LARGEST_RATIO * self._outermost.position:
                    yield from held
                    held.clear()
        yield from held


@contextmanager
def open_zip(stream: Stream) -> Iterator[zipfile.ZipFile]:
    """A zip's directory is at its end, so the stream is copied to a file that can be searched."""
    with tempfile.TemporaryFile() as copy:
        copy.writelines(stream.chunks())
        with naming_damage(stream.origin.name):
            archive = zipfile.ZipFile(copy)
        check_expansion(stream.origin.name, stream.position, sum(m.file_size for m in archive.infolist()))
        with archive:
            yield archive


def check_expansion(name: str, packed: int, expanded: int) -> None:
    if expanded > max(FREE_EXPANSION, LARGEST_RATIO * packed):
        raise LafzError(
            f"{name} expands to over {FREE_EXPANSION // 10**6} MB and over {LARGEST_RATIO} times its size, "
            "which is the limit. If it really is a corpus, unpack it first."
        )


def _decompressed(origin: Origin) -> Origin:
    if origin.suffix not in COMPRESSED_SUFFIXES:
        return origin
    return replace(origin, filename=origin.filename[: -len(origin.suffix)])


@contextmanager
def naming_damage(name: str, *more: type[Exception]) -> Iterator[None]:
    faults: tuple[type[Exception], ...] = (*_DAMAGE, *more)
    try:
        yield
    except faults as error:
        raise _damaged(name, error) from error


def _damaged(name: str, error: BaseException) -> LafzError:
    return LafzError(f"{name} could not be unpacked, and may be damaged or cut short: {error}.")
