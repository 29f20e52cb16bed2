import shutil
import threading
from collections import Counter

import pytest

import lafz
from lafz.options import SiteOptions
from lafz.pack.packed import PackedModel
from lafz.site import write_site
from tests.site.support import TEXTS, answers, offered, python_answers, stored_models, wait_until_offline
from tests.support import build_text, generated_text

STORED_PATHS = """async () => {
    const names = await caches.keys();
    const stored = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
    return stored.flat().map((request) => new URL(request.url).pathname).sort();
}"""


@pytest.fixture
def site(sharded_site, tmp_path):
    return shutil.copytree(sharded_site, tmp_path / "site")


@pytest.fixture(scope="module")
def next_site(tmp_path_factory):
    return build_text(tmp_path_factory.mktemp("next"), generated_text(60_000, seed=2), language="en")


def visit(page, address):
    page.goto(address)
    wait_until_offline(page)


def deploy(site, models, **options):
    write_site(site, models, SiteOptions(**options))


def come_back(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def reload_button(page):
    return page.locator("#notice button")


@pytest.mark.parametrize("prefix", ["/", "/a/b/"])
def test_one_visit_fetches_each_file_once_and_then_all_works_without_the_server(
    page, host, sharded_site, prefix
):
    server = host(sharded_site, prefix)
    visit(page, server.url)
    online = offered(page)
    server.stop()
    assert [path for path, count in Counter(server.requests).items() if count > 1] in ([], [f"{prefix}sw.js"])

    visit(page, server.url + "index.html?from=home-screen")
    assert offered(page) == online
    assert answers(page, TEXTS) == python_answers(sharded_site, TEXTS)


def test_two_visits_that_type_different_text_make_the_same_requests(browser, host, sharded_site):
    def requests_of(text):
        server = host(sharded_site)
        with browser.new_context() as context:
            page = context.new_page()
            made = []
            context.on("request", lambda request: made.append(request))
            page.goto(server.url)
            page.locator("#text").press_sequentially(text)
            page.get_by_role("option").first.click()
            wait_until_offline(page)
            assert all(request.url.startswith(server.url) and request.method == "GET" for request in made)
        return set(server.requests)

    assert requests_of(TEXTS[2]) == requests_of(TEXTS[-1][-30:] + " ")


def test_storing_waits_for_the_model_and_suggestions_do_not(page, host, sharded_site):
    server = host(sharded_site)
    held = threading.Event()
    server.faults["rows"] = [held]
    page.goto(server.url)
    assert offered(page)
    assert "/sw.js" not in server.requests
    held.set()
    wait_until_offline(page)


@pytest.mark.parametrize("name", ["core-", "rows0-"])
def test_bad_answers_are_tried_again_and_never_stored(page, host, sharded_site, name):
    server = host(sharded_site)
    server.headers["Cache-Control"] = "max-age=600"
    server.faults[name] = ["html", "half"] if name == "core-" else ["half", "429"]
    server.faults["lafz.js"] = ["html"]
    visit(page, server.url)
    server.stop()
    assert not any(server.faults.values())
    visit(page, server.url)
    assert answers(page, TEXTS) == python_answers(sharded_site, TEXTS)


def test_an_update_arrives_in_an_open_tab_and_the_old_files_go(page, host, site, sharded_site, next_site):
    server = host(site)
    visit(page, server.url)
    old_core = stored_models(site)[0].entry["core"]
    deploy(site, stored_models(next_site))
    come_back(page)
    reload_button(page).wait_for()
    # The host no longer has this file, but the tab's own build may still call for it.
    assert page.evaluate("async (file) => (await fetch(`models/${file.path}`, file)).ok", old_core)

    server.stop()
    with page.expect_navigation():
        reload_button(page).click()
    wait_until_offline(page)
    assert answers(page, TEXTS) == python_answers(next_site, TEXTS) != python_answers(sharded_site, TEXTS)
    stored = page.evaluate(STORED_PATHS)
    assert len(set(stored)) == len(stored)
    assert all((site / path[1:]).is_file() for path in stored)


def test_an_update_does_not_fetch_unchanged_models_again(page, host, site):
    server = host(site)
    server.headers["Cache-Control"] = "no-store"
    visit(page, server.url)
    server.requests.clear()
    deploy(site, stored_models(site), title="Renamed")
    page.reload()
    reload_button(page).wait_for()
    assert set(server.requests) == {"/sw.js", "/", "/manifest.webmanifest"}


def test_a_broken_update_leaves_the_old_build_whole(page, host, site, sharded_site, next_site):
    server = host(site)
    visit(page, server.url)
    deploy(site, stored_models(next_site))
    server.faults["rows0-"] = ["html", "half", "429"] * 100
    final_state = page.evaluate("""async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        while (!["activated", "redundant"].includes(installing.state)) {
            await new Promise((resume) => (installing.onstatechange = resume));
        }
        return installing.state;
    }""")
    assert final_state == "redundant"
    visit(page, server.url)
    assert answers(page, TEXTS) == python_answers(sharded_site, TEXTS)

    server.faults.clear()
    come_back(page)
    reload_button(page).wait_for()
    assert answers(page, TEXTS) == python_answers(next_site, TEXTS)


def test_a_stored_site_outlives_its_host_but_makes_way_for_another_site(page, host, site):
    server = host(site)
    visit(page, server.url)
    shutil.rmtree(site)
    with page.expect_response(
        lambda response: response.request.method == "HEAD" and response.url == server.url
    ):
        visit(page, server.url)
    visit(page, server.url)

    site.mkdir()
    (site / "index.html").write_text("<title>Another</title>")
    page.evaluate("dispatchEvent(new Event('online'))")
    with page.expect_navigation():
        reload_button(page).click()
    assert page.title() == "Another"
    assert page.evaluate("caches.keys()") == []


def test_two_sites_of_one_origin_keep_apart(page, host, site, next_site):
    shutil.copytree(next_site, site / "inner")
    (site / "about.html").write_text("<title>Mine</title>")
    server = host(site)
    for address in ("", "inner/", ""):
        visit(page, server.url + address)
    page.goto(server.url + "about.html")
    assert page.title() == "Mine"
    server.stop()
    visit(page, server.url + "inner/")
    assert answers(page, TEXTS) == python_answers(next_site, TEXTS)
    assert page.evaluate("caches.keys()") == ["lafz /", "lafz /inner/"]


def test_a_page_that_the_host_has_added_to_is_still_stored(page, host, site):
    html = (site / "index.html").read_text("utf-8")
    (site / "index.html").write_text(html.replace("</body>", "<!-- the host's own --></body>"), "utf-8")
    server = host(site)
    visit(page, server.url)
    server.stop()
    visit(page, server.url)
    assert "the host's own" in page.content()


def test_what_the_browser_has_thrown_away_is_stored_again(page, host, sharded_site):
    server = host(sharded_site)
    visit(page, server.url)
    whole = page.evaluate(STORED_PATHS)
    page.evaluate("caches.delete('lafz /')")
    visit(page, server.url)
    assert page.evaluate(STORED_PATHS) == whole


def test_an_on_demand_site_stores_only_the_shards_that_were_asked_for(page, host, site):
    (model,) = stored_models(site)
    deploy(site, [PackedModel(model.entry | {"onDemand": True}, model.files)])
    server = host(site)
    page.goto(server.url)
    page.wait_for_function("navigator.serviceWorker.controller")
    assert not any("rows" in path for path in page.evaluate(STORED_PATHS))
    rare = [lafz.load(site).vocabulary.words[model.entry["shards"][-1]["first"]] + " "]
    assert answers(page, rare) == python_answers(site, rare)
    server.stop()
    page.reload()
    assert f"/models/{model.entry['shards'][-1]['path']}" in page.evaluate(STORED_PATHS)
    assert answers(page, rare) == python_answers(site, rare)


def test_chromium_finds_the_site_installable(page, host, sharded_site):
    visit(page, host(sharded_site, "/a/").url)
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
