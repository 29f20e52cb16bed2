"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

from lafz.cli import main
from tests.support import build_text, open_blank

ROOT = Path(__file__).parents[2]
TEXT = "I want to go home.\nI want to know more.\nWe want to go out.\n"


def examples(page, language):
    found = re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.MULTILINE | re.DOTALL
    )
    assert found
    return found


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "corpus.txt").write_text(TEXT)
    (tmp_path / "held-out.txt").write_text("We want to know.\n")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_readmes_commands_run(folder, capsys):
    commands = [shlex.split(line) for block in examples("README.md", "sh") for line in block.splitlines()]
    for program, command, *arguments in commands:
        if (
            program == "lafz" and command != "serve"
        ):  # That one runs until it is stopped, and has its own tests.
            assert main([command, *arguments]) == 0
    printed = capsys.readouterr().out
    assert "\ngo know " in printed
    assert "perplexity" in printed.lower()


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_examples_run(folder, capsys, page):
    for code in examples(page, "python"):
        exec(code, {})
    assert "know" in capsys.readouterr().out


def test_the_readmes_script_runs(folder, page, host):
    open_blank(page, host(build_text(folder, TEXT)).url)
    [script] = examples("README.md", "js")
    with page.expect_console_message(lambda message: message.type == "log") as logged:
        page.add_script_tag(content=script, type="module")
    assert logged.value.args[0].json_value()[0]["word"] == "go"


def test_the_readmes_markup_gives_a_text_area_suggestions(folder, page, host):
    site = build_text(folder, TEXT)
    (site / "mine.html").write_text(examples("README.md", "html")[0])
    page.goto(host(site).url + "mine.html")
    page.locator("textarea").press_sequentially("I want to kn")
    page.get_by_role("option", name="know").click()
    assert page.locator("textarea").input_value() == "I want to know "


def test_every_link_between_pages_leads_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
