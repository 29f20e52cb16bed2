import pytest
from playwright.sync_api import sync_playwright

import lafz
from lafz.evaluation.browser import launch_chromium
from tests.hosting import Host
from tests.support import generated_text


@pytest.fixture(scope="session")
def browser():
    """Chromium from PATH, or else Playwright's own. A missing browser fails the tests."""
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    context = browser.new_context()
    yield context.new_page()
    context.close()


@pytest.fixture
def host():
    """`host(folder, prefix="/")` starts a `Host`, which stops with the test."""
    hosts = []

    def start(folder, prefix="/"):
        hosts.append(Host(folder, prefix))
        return hosts[-1]

    yield start
    for started in hosts:
        started.stop()


@pytest.fixture(scope="session")
def sharded_site(tmp_path_factory):
    """An English site that is large enough for a core, a vocabulary and several shards. Do not change it."""
    folder = tmp_path_factory.mktemp("sharded")
    (folder / "corpus.txt").write_text(generated_text(150_000), "utf-8")
    return lafz.build(folder / "corpus.txt", folder / "site", language="en").path
