"""What `--engine pyodide` adds to a site: the runtime, and `lafz.reader` for it to run."""

import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from importlib.util import find_spec
from io import BytesIO
from os import environ
from pathlib import Path

from lafz.errors import LafzError
from lafz.pack.packed import PackedModel
from lafz.reader.index import integrity
from lafz.site.assets import PACKAGE, Files, fingerprint
from lafz.site.pyodide_runtime import FOLDER, PYTHON, runtime_files

_READER = (
    "__init__.py",
    "errors.py",
    "reader/**/*.py",
    "text/__init__.py",
    "text/profile.py",
    "text/spelling.py",
    "text/tokens.py",
)
_ANY_DATE_THAT_A_ZIP_CAN_HOLD = "1000000000"


def with_pyodide(models: Sequence[PackedModel], folder: Path | None) -> tuple[list[PackedModel], Files]:
    """The models, with each predictor's entry naming its engine, and the engine's files."""
    runtime = runtime_files(folder)
    archives = {"reader": reader_archive(), "stdlib": runtime.pop("python_stdlib.zip")}
    if sys.version_info[:2] == PYTHON and find_spec("pyodide_build"):
        # Most of Python's start-up goes on compiling its own library.
        archives = {name: _compiled(archive) for name, archive in archives.items()}
    paths = {name: f"{name}-{fingerprint({name: archive})}.zip" for name, archive in archives.items()}
    files = {paths[name]: archive for name, archive in archives.items()}
    # Some hosts, nginx among them, do not serve .mjs as JavaScript.
    files |= {f"{FOLDER}/{name.replace('.mjs', '.js')}": data for name, data in runtime.items()}

    checksums = {path: integrity(data) for path, data in files.items()}
    engine = {"engine": "pyodide", "pyodide": {"runtime": f"{FOLDER}/", **paths, "checksums": checksums}}
    marked = [
        PackedModel(model.entry | engine, model.files) if model.entry["kind"] == "predictor" else model
        for model in models
    ]
    return marked, files


def reader_archive() -> bytes:
    """The reader as it is installed here, so that a change to it shows in the site."""
    paths = [path for pattern in _READER for path in PACKAGE.glob(pattern)]
    return _zipped({path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in paths})


def _compiled(sources: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "sources.zip")
        path.write_bytes(sources)
        done = subprocess.run(
            # -P: a build.py in the current folder would hide the `build` package that it imports.
            [sys.executable, "-P", "-m", "pyodide_cli", "py-compile", "--silent", path],
            # With this set, a .pyc records its source's hash instead of the time, so builds repeat exactly.
            env={**environ, "SOURCE_DATE_EPOCH": _ANY_DATE_THAT_A_ZIP_CAN_HOLD},
            capture_output=True,
            text=True,
            errors="replace",
        )
        if done.returncode:
            raise LafzError(f"pyodide py-compile failed:\n{done.stdout}{done.stderr}")
        with zipfile.ZipFile(path) as archive:
            return _zipped({name: archive.read(name) for name in archive.namelist()})


def _zipped(files: Files) -> bytes:
    """A zip without dates."""
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
