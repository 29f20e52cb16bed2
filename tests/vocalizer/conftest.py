import pytest

import lafz
from tests.vocalizer.support import MARKED, TAJIK


@pytest.fixture(scope="session")
def vocalizer_site(tmp_path_factory):
    """The demo's vocalizer. Do not change it."""
    return lafz.build_vocalizer(TAJIK, tmp_path_factory.mktemp("vocalizer") / "site", marked=MARKED).path


@pytest.fixture(scope="session")
def vocalize(vocalizer_site):
    return lafz.load_vocalizer(vocalizer_site).vocalize
