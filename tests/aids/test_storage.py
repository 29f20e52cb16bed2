"""Personal words in Chromium's IndexedDB: reloads, several tabs, and storage that fails."""

import pytest

from tests.support import build_text, open_blank

LOAD = """async (options) => {
  globalThis.predictor = await (await import("./lafz.js")).load(options);
  await predictor.complete;
}"""
COUNTS = """async () => {
  return Object.fromEntries((await predictor.personal.list()).map(({ word, count }) => [word, count]));
}"""
SHOWN = "async (text) => (await predictor.suggest(text)).map(({ word }) => word)"
STORED = """async () => {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const [{ name }] = await indexedDB.databases();
  const database = await done(indexedDB.open(name));
  const changes = await done(database.transaction("changes").objectStore("changes").getAll());
  database.close();
  return changes;
}"""


@pytest.fixture
def served(host, english_site):
    return host(english_site)


@pytest.fixture
def tab(page, served):
    def open_tab(address=served.url, **options):
        opened = page.context.new_page()
        open_blank(opened, address)
        opened.evaluate(LOAD, options)
        return opened

    return open_tab


def test_words_outlive_the_page_and_the_model(tab, served, tmp_path):
    first = tab()
    first.evaluate("predictor.learn('we met Zorblax').then(() => predictor.personal.setPaused(true))")
    first.close()
    served.folder = build_text(tmp_path, "Quite another text.\n", language="en", name="other")
    second = tab()
    assert second.evaluate(SHOWN, "we met Z")[0] == "Zorblax"
    assert second.evaluate("predictor.personal.isPaused()")


def test_two_sites_of_one_origin_keep_their_words_apart(tab, host, tmp_path, english_site):
    for name in "ab":
        (tmp_path / name).symlink_to(english_site)
    address = host(tmp_path).url
    tab(address + "a/").evaluate("predictor.learn('lake')")
    assert tab(address + "b/").evaluate(COUNTS) == {}
    assert tab(address + "a/", site=address + "a/index.html").evaluate(COUNTS) == {"lake": 1}


def test_two_tabs_that_learn_and_rewrite_at_once_lose_nothing(tab):
    tabs = [tab(), tab()]
    work = """(own) => { globalThis.working = (async () => {
      for (let round = 0; round < 40; round++) {
        await predictor.learn(`lake ${own} spare`);
        if (round % 8 === 0) await predictor.personal.forget("absent");
      }
    })(); }"""
    for opened, own in zip(tabs, ("horse", "house"), strict=True):
        opened.evaluate(work, own)
    for opened in tabs:
        opened.evaluate("working")
    expected = {"lake": 80, "spare": 80, "horse": 40, "house": 40}
    assert tab().evaluate(COUNTS) == expected
    for opened in tabs:
        opened.evaluate("predictor.learn('')")
        assert opened.evaluate(COUNTS) == expected


def test_a_block_or_a_wipe_reaches_the_other_tab_unasked(tab):
    one, other = tab(), tab()
    until = """async (count) => {
      while ((await predictor.personal.blocked()).length !== count) await new Promise(requestAnimationFrame);
    }"""
    one.evaluate("predictor.learn('lake').then(() => predictor.personal.block('house'))")
    other.evaluate(until, 1)
    assert "house" not in other.evaluate(SHOWN, "in the hou")
    one.evaluate("predictor.personal.wipe()")
    other.evaluate(until, 0)
    assert other.evaluate(COUNTS) == {}


def test_a_forgotten_word_leaves_the_disk_and_the_journal_stays_short(tab):
    opened = tab()
    opened.evaluate("predictor.learn('we met Zorblax')")
    assert "Zorblax" in str(opened.evaluate(STORED))
    opened.evaluate("predictor.personal.forget('Zorblax')")
    assert "Zorblax" not in str(opened.evaluate(STORED))
    opened.evaluate("predictor.learn('lake '.repeat(110_000))")
    assert len(opened.evaluate(STORED)) < 10
    assert tab().evaluate(COUNTS) == {"we": 1, "met": 1, "lake": 110_000}


def test_a_blocked_word_does_not_show_before_the_aids_have_arrived(tab, page, served):
    tab().evaluate("predictor.personal.block('house')")
    open_blank(page, served.url)
    page.evaluate("() => { indexedDB.open = () => ({}); }")  # It never answers, so the aids never arrive.
    page.evaluate("async () => { globalThis.predictor = await (await import('./lafz.js')).load(); }")
    shown = page.evaluate(SHOWN, "I live in the ho")
    assert "horse" in shown
    assert "house" not in shown


def test_nothing_is_stored_when_storage_is_off(tab):
    opened = tab(storage=False)
    opened.evaluate("predictor.learn('lake').then(() => predictor.personal.block('house'))")
    assert opened.evaluate(COUNTS) == {"lake": 1}
    assert opened.evaluate("async () => (await indexedDB.databases()).length + localStorage.length") == 0


def test_refused_storage_does_not_stop_typing(tab, page):
    page.context.add_init_script("""for (const name of ["indexedDB", "localStorage"]) {
      Object.defineProperty(window, name, { get() { throw new DOMException("refused", "SecurityError"); } });
    }""")
    opened = tab()
    opened.evaluate("predictor.learn('we met Zorblax').then(() => predictor.personal.block('house'))")
    assert opened.evaluate(SHOWN, "we met Z")[0] == "Zorblax"


def test_full_storage_does_not_stop_typing_and_is_caught_up_later(tab):
    opened = tab()
    opened.evaluate("""() => {
      const { add } = IDBObjectStore.prototype;
      globalThis.full = true;
      IDBObjectStore.prototype.add = function (change) {
        const request = add.call(this, change);
        if (full) request.onsuccess = () => this.transaction.abort();
        return request;
      };
    }""")
    opened.evaluate("predictor.learn('met Zorblax')")
    assert opened.evaluate(SHOWN, "we met Z")[0] == "Zorblax"
    assert "storage is full" in opened.evaluate("predictor.personal.add('Quillon').catch(String)")
    assert tab().evaluate(COUNTS) == {}
    opened.evaluate("full = false, predictor.learn('lake')")
    assert tab().evaluate(COUNTS) == {"met": 1, "Zorblax": 1, "Quillon": 0, "lake": 1}


def test_words_stored_by_a_later_release_are_never_overwritten(tab):
    first = tab()
    first.evaluate("predictor.learn('lake')")
    first.evaluate("""async () => {
      const [{ name, version }] = await indexedDB.databases();
      const request = indexedDB.open(name, version + 1);
      await new Promise((resolve) => (request.onsuccess = resolve));
      request.result.close();
    }""")
    stored = first.evaluate(STORED)
    second = tab()
    second.evaluate("predictor.personal.wipe().then(() => predictor.learn('horse'))")
    first.evaluate("predictor.learn('house')")
    assert second.evaluate(COUNTS) == {"horse": 1}
    assert second.evaluate(STORED) == stored != []
