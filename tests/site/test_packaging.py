import ast
import os
import re
import shutil
import site
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from tools.environment import PINS, ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
REQUIREMENTS = {"": PROJECT["dependencies"], **PROJECT["optional-dependencies"]}


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def package_name(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def git_address(folder):
    for name in ("exporter", "web", "templates"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-C", folder, "-c", "user.name=lafz", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "-m", "Copy")
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_address])
def test_an_installed_lafz_builds_a_site_from_any_folder(tmp_path, source):
    # The new environment borrows this one's libraries, but not its editable lafz.
    home = tmp_path / "environment"
    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": home})
    Path(paths["purelib"], "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    python, lafz = (Path(paths["scripts"], name) for name in ("python", "lafz"))
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile", "--ignore-installed"]
    run(python, "-m", "pip", "install", *offline, source(tmp_path / "source"))
    shutil.rmtree(tmp_path / "source")

    (tmp_path / "corpus.txt").write_text("The cat sat on the mat.\nThe dog sat on the rug.\n")
    run(lafz, "build", "corpus.txt", "--language", "en", "-o", "site", cwd=tmp_path)
    assert run(lafz, "predict", "site", "The cat ", "-k", "1", cwd=tmp_path).split()[0] == "sat"
    assert str(home) in run(python, "-c", "from lafz.site.assets import WEB; print(WEB)", cwd=tmp_path)
    assert (tmp_path / "site/lafz.js").stat().st_size > 0


def test_every_library_that_the_source_imports_is_declared():
    imported = set()
    for path in (ROOT / "exporter").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                imported.add(node.module)
    libraries = {name.partition(".")[0] for name in imported} - {
        *sys.stdlib_module_names,
        "_typeshed",
        "lafz",
    }
    declared = {
        package_name(line) for extra, lines in REQUIREMENTS.items() if extra != "dev" for line in lines
    }
    providers = packages_distributions()
    assert [name for name in libraries if not declared & set(map(package_name, providers[name]))] == []


def test_every_development_package_is_pinned():
    pinned = {package_name(line) for line in PINS.read_text().splitlines() if "==" in line}
    needed = {
        package_name(line) for extra, lines in REQUIREMENTS.items() if extra != "pyodide" for line in lines
    }
    assert needed - pinned == {"lafz"}
