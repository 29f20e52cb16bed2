import random
import shutil
import threading
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

import lafz
from tests.neural.support import ENDINGS, STEMS, agreeing_text, torch_probabilities
from tests.support import open_blank

WEB = Path(__file__).parents[2] / "web"
HELD_OUT = agreeing_text(40, seed=1).replace("\n", " ")
TEXTS = [
    "",
    *(HELD_OUT[: end + 1] for end in range(400) if HELD_OUT[end] == " "),
    "Zzzing of, 12 𐐀𐐩𐐪ful to the ",
]

OPEN = """async () => {
  const { openEngine } = await import("./web/engine/engine.js");
  const { findEntry, siteFiles } = await import("./web/engine/files.js");
  const { withNeural } = await import("./web/neural/mix.js");
  const fetchFile = siteFiles("./");
  window.ngram = await openEngine(await findEntry(fetchFile, "predictor"), fetchFile);
  window.mixed = withNeural(ngram, fetchFile);
  window.fresh = async () => {
    const engine = withNeural(ngram, fetchFile);
    await engine.complete;
    return engine;
  };
  await ngram.complete;
  window.ids = ngram.vocabulary.words.map((_, id) => id);
}"""


@pytest.fixture
def server(neural, host, tmp_path):
    """The site's models beside the scripts as they are written, so that a test can reach under the aids."""
    shutil.copytree(neural.site / "models", tmp_path / "models")
    shutil.copytree(WEB, tmp_path / "web")
    return host(tmp_path)


@pytest.fixture
def loaded(page, server):
    open_blank(page, server.url)
    page.evaluate(OPEN)
    page.evaluate("mixed.complete")
    return page


def test_the_browser_gives_the_probabilities_that_pytorch_does(neural, loaded):
    with pytest.warns(UserWarning, match="n-gram part"):
        predictor = lafz.load(neural.site)
    weight = neural.model.packed.entry["neural"]["weight"]
    ask = """(texts) => Promise.all(
      texts.map(async (text) => [await mixed.scores(text, ids), ngram.scores(text, ids)]))"""
    for text, (mixed, ngram) in zip(TEXTS, np.array(loaded.evaluate(ask, TEXTS)), strict=True):
        browser = (mixed - (1 - weight) * ngram) / weight
        rounded = torch_probabilities(neural.rounded, neural.rounded.lexicon.rows, predictor, text)
        exact = torch_probabilities(neural.exact, neural.exact.lexicon.rows_in_training, predictor, text)
        assert browser == pytest.approx(rounded, rel=0.01)
        assert np.abs(browser - exact).sum() / 2 < 0.1


def test_suggestions_are_the_exact_best_of_the_mix(loaded):
    found = loaded.evaluate(
        """(texts) => Promise.all(texts.map(async (text, index) => {
          const { matching } = await import("./web/engine/engine.js");
          const { range, allowed } = matching(ngram, ngram.tokenizer.query(text));
          const k = 1 + index % 7, { words, place } = ngram.vocabulary;
          const all = (await mixed.scores(text, ids)).map((score, id) => ({ word: words[id], score }));
          const inRange = (id) => range.start <= place[id] && place[id] < range.end;
          const found = all.filter((_, id) => inRange(id) && allowed(id));
          found.sort((one, other) => other.score - one.score);
          return [await mixed.suggest(text, k), found.slice(0, k)];
        }))""",
        ["".join(list(HELD_OUT)[:end]) for end in range(300)],
    )
    for fast, slow in found:
        assert fast == slow


def test_an_answer_owes_nothing_to_what_was_asked_before(loaded):
    chance, text, texts = random.Random(0), HELD_OUT, []
    for _ in range(12):
        at = chance.randrange(len(text))
        text = text[:at] + chance.choice(["", "x", " the ", ". ", "\n"]) + text[at + chance.randrange(4) :]
        texts += [text, text[:-3], text[: chance.randrange(len(text))]]
    ask = "(texts) => Promise.all(texts.map((text) => mixed.suggest(text, 5)))"
    ask_afresh = "(texts) => Promise.all(texts.map(async (text) => (await fresh()).suggest(text, 5)))"
    assert loaded.evaluate(ask, texts) == loaded.evaluate(ask_afresh, texts)


def test_a_letter_costs_no_step_a_word_one_and_a_long_draft_a_bounded_number(loaded):
    draft = (HELD_OUT * 60)[:100_000] + " "
    steps = loaded.evaluate(
        """async (texts) => {
          const { prototype } = (await import("./web/neural/network.js")).Network;
          const { read } = prototype, steps = [];
          prototype.read = function (...given) { steps[steps.length - 1]++; return read.apply(this, given); };
          for (const text of texts) { steps.push(0); await mixed.suggest(text, 5); }
          return steps;
        }""",
        [
            draft,
            draft + "th",
            draft + "the ",
            "An edit far back. " + draft,
            "( " * 50_000,
            "ﷺ" * 100_000 + " ",
        ],
    )
    assert steps[1:3] == [0, 1]
    assert all(0 < count <= 400 for count in (steps[0], *steps[3:]))


def test_the_ngram_answers_until_the_weights_arrive(page, server):
    gate = threading.Event()
    server.faults = {"table0": [gate]}
    open_blank(page, server.url)
    page.evaluate(OPEN)
    both = "async (text) => [await mixed.suggest(text, 5), ngram.suggest(text, 5)]"
    early, ngram = page.evaluate(both, TEXTS[3])
    assert early == ngram
    gate.set()
    page.evaluate("mixed.complete")
    assert page.evaluate(both, TEXTS[3])[0] != ngram


def test_weights_that_failed_to_arrive_are_fetched_again(page, server):
    page.clock.install()
    server.faults = {"table0": ["half"] * 4}
    open_blank(page, server.url)
    page.evaluate(OPEN)
    page.evaluate("mixed.complete.catch((error) => { window.failure = error.message; }), null")
    differs = "async () => (await mixed.suggest('', 1))[0].score !== ngram.suggest('', 1)[0].score"
    while not page.evaluate("window.failure"):
        page.clock.fast_forward(3000)
    assert "table0" in page.evaluate("failure")
    for _ in range(2000):
        page.clock.fast_forward(30_000)
        if page.evaluate(differs):
            return
    pytest.fail("The network never joined in.")


def test_a_site_mixes_offline_and_beside_typos_and_learning(neural, page, host):
    server = host(neural.site)
    page.goto(server.url)
    page.wait_for_selector("#status[data-state=offline]")
    server.stop()
    page.reload()
    page.evaluate("""async () => {
      window.predictor = await (await import("./lafz.js")).load();
      await predictor.complete;
    }""")

    def suggested(text):
        return [found["word"] for found in page.evaluate("(text) => predictor.suggest(text)", text)]

    for ending in ENDINGS:
        assert suggested(f"{STEMS[1]}{ending} of the {STEMS[0]}")[0] == STEMS[0] + ending
    assert STEMS[0] + "ing" in suggested(f"{STEMS[1]}ing of the {STEMS[0]}nig")
    page.evaluate("predictor.learn('We met Zubeida. Then Zubeida left. So did Zubeida. ')")
    assert "Zubeida" in suggested("the Zu")


def test_a_single_file_holds_the_network_too(neural, page, tmp_path, monkeypatch):
    monkeypatch.setenv("LAFZ_CACHE", str(neural.cache))
    page.goto(lafz.build(neural.corpus, tmp_path / "site", single_file=True, **neural.options).path.as_uri())
    page.wait_for_selector("#status[data-state=offline]")
    for ending in ENDINGS:
        page.fill("#text", f"{STEMS[1]}{ending} of the {STEMS[0]}")
        expect(page.get_by_role("option").first).to_have_text(STEMS[0] + ending)
