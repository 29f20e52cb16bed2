"""Pyodide's runtime, at one version and checked file by file, from a folder or from npm."""

import shutil
import subprocess
import tarfile
import tempfile
from hashlib import sha256
from pathlib import Path

from lafz.corpus.remote import cache_folder
from lafz.errors import LafzError
from lafz.site.assets import Files

VERSION = "314.0.8"
PYTHON = (3, 14)
FOLDER = f"pyodide-{VERSION}"

_CHECKSUMS = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}
_FROM_A_FOLDER = f"Or unpack Pyodide {VERSION} yourself, and name its folder with --pyodide-folder."


def runtime_files(folder: Path | None) -> Files:
    """The runtime's files by name. Without a folder they come from the cache, which is filled once."""
    if folder is None:
        folder = cache_folder() / FOLDER
        try:
            return _read(folder)
        except LafzError:
            _fetch(folder)
    return _read(folder)


def _read(folder: Path) -> Files:
    files = {}
    for name, checksum in _CHECKSUMS.items():
        path = folder / name
        if not path.is_file():
            raise LafzError(f"{folder} does not hold Pyodide {VERSION}: it has no {name}.")
        data = path.read_bytes()
        if sha256(data).hexdigest() != checksum:
            raise LafzError(f"{path} is damaged, or is not from Pyodide {VERSION}: its checksum differs.")
        files[name] = data
    return files


def _fetch(folder: Path) -> None:
    """npm does the download, so that the user's registry, proxy and credentials apply."""
    npm = shutil.which("npm")
    if not npm:
        raise LafzError(f"The Pyodide engine is fetched with npm, so install Node.js. {_FROM_A_FOLDER}")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            command = [npm, "pack", f"pyodide@{VERSION}", "--loglevel=error", "--pack-destination", scratch]
            subprocess.run(command, capture_output=True, check=True, text=True, errors="replace")
            folder.mkdir(parents=True, exist_ok=True)
            with tarfile.open(Path(scratch, f"{FOLDER}.tgz")) as archive:
                for name in _CHECKSUMS:
                    if member := archive.extractfile(f"package/{name}"):
                        (folder / name).write_bytes(member.read())
    except subprocess.CalledProcessError as error:
        raise LafzError(f"npm could not fetch Pyodide:\n{error.stderr.strip()}\n{_FROM_A_FOLDER}") from error
    except (OSError, KeyError, tarfile.TarError) as error:
        raise LafzError(f"Cannot store Pyodide in {folder}: {error}. {_FROM_A_FOLDER}") from error
