import shutil
import subprocess
import sys

import pytest

import build
import lafz
from lafz.reader.index import read_index
from tests.support import run_lafz, suggested
from tools import demo
from tools.environment import ROOT


@pytest.fixture
def commands(monkeypatch):
    """What build.py would install and run."""
    commands = []
    monkeypatch.setattr(build, "run", lambda *command, folder=None: commands.append(command))
    monkeypatch.setattr(build, "install", lambda extras="": commands.append(extras))
    monkeypatch.setattr(build, "install_data", commands.append)
    return commands


def test_the_demo_suggests_in_english_and_sindhi_and_says_who_wrote_its_text(tmp_path):
    demo.gather(tmp_path / "corpus")
    site = lafz.build(shutil.copy(demo.DEMO / "lafz.toml", tmp_path), tmp_path / "site").path
    assert (
        run_lafz("build-vocalizer", *demo.vocalizer_arguments(tmp_path / "corpus"), "-o", site).returncode
        == 0
    )
    assert run_lafz("vocalize", site, "کتاب", "--to", "tajik").stdout.strip() == "китоб"
    assert "you" in suggested(lafz.load(site, "en"), "How are ")
    assert "States" in suggested(lafz.load(site, "en"), "We live in the United ")
    assert "کي" in suggested(lafz.load(site, "sd"), "مون ")
    assert all("model-written" in " ".join(entry["credits"]) for entry in read_index(site))
    assert suggested(lafz.load(site, "sd"), "Mod") == []


def test_every_sample_is_labelled_and_repeats_no_line():
    for sample in demo.DEMO.glob("*.txt"):
        label, *lines = filter(None, sample.read_text("utf-8").splitlines())
        assert label.startswith("# Model-written")
        assert len(set(lines)) == len(lines)


def test_a_corpus_is_built_into_dist_without_the_demos_or_the_tests_packages(commands):
    build.main(["corpus.txt", "--language", "sd"])
    assert commands == ["sources", ("lafz", "build", "-o", build.DIST, "corpus.txt", "--language", "sd")]


def test_the_tests_stop_when_a_browser_can_be_neither_found_nor_installed(commands, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match="chromium"):
        build.main(["test"])
    assert commands == ["dev", "sotu"]


def test_build_py_needs_nothing_but_the_standard_library(tmp_path):
    command = [sys.executable, "-S", ROOT / "build.py", "--help"]
    assert "build.py test" in subprocess.check_output(command, cwd=tmp_path, text=True)
