"""Runs the JavaScript tests beside this file, on sites built here."""

import os
import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize("tests", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name)
def test_the_aids_pass_their_tests_under_node(tests, english_site, sindhi_site, sharded_site):
    sites = {"ENGLISH_SITE": english_site, "SINDHI_SITE": sindhi_site, "SHARDED_SITE": sharded_site}
    result = subprocess.run(
        ["node", "--test", tests], env=os.environ | sites, capture_output=True, encoding="utf-8", check=False
    )
    assert result.returncode == 0, result.stdout
