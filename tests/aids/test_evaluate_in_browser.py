import json
import shutil

import pytest

from lafz.errors import LafzError
from lafz.evaluation import browser
from lafz.evaluation.measure import evaluate
from tests.support import run_lafz


@pytest.fixture
def text(tmp_path):
    (tmp_path / "test.txt").write_text(
        "I saw Zorblax Quillon and Zorblax Quillon saw the 𐐨𐐩𐐪 cat.\n", "utf-8"
    )
    return tmp_path / "test.txt"


def test_the_browser_figures_show_what_the_aids_add(english_site, text):
    result = run_lafz("evaluate", english_site, text, "--browser", "--json")
    assert result.returncode == 0, result.stderr
    aided, plain = json.loads(result.stdout), evaluate(english_site, text)
    assert (aided["ranked_in"], aided["perplexity"]) == ("browser", plain["perplexity"])
    assert aided["saved_5"] > plain["saved_5"] + 0.15


def test_a_missing_playwright_names_the_extra(english_site, text, monkeypatch):
    monkeypatch.setattr(browser, "find_spec", lambda _: None)
    with pytest.raises(LafzError, match=r"lafz\[browser\]"):
        evaluate(english_site, text, browser=True)


def test_a_site_whose_script_is_gone_is_reported(english_site, text, tmp_path):
    site = shutil.copytree(english_site, tmp_path / "site")
    (site / "lafz.js").unlink()
    result = run_lafz("evaluate", site, text, "--browser")
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert "failed in Chromium" in result.stderr
