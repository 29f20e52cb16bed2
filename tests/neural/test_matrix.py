from pathlib import Path

from tests.support import run_node_tests


def test_the_browsers_matrix_equals_a_plain_one():
    run_node_tests(Path(__file__).with_name("matrix.test.js"))
