"""Runs the JavaScript tests beside this file, on sites built here."""

from pathlib import Path

import pytest

from tests.support import run_node_tests


@pytest.mark.parametrize("tests", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name)
def test_the_aids_pass_their_tests_under_node(tests, english_site, sindhi_site, sharded_site):
    run_node_tests(tests, ENGLISH_SITE=english_site, SINDHI_SITE=sindhi_site, SHARDED_SITE=sharded_site)
